// What wasm-bindgen makes of gamebench-session/src/site.rs.

export interface Site {
  /** The text of the answer and, if it is a file, its name. A refusal is thrown as a string. */
  ask(path: string, body?: Uint8Array): string[];
  revision(): number;
  /** The milliseconds until it should be called again. */
  work(): number | undefined;
}

export function openSite(): Site;
export default function load(): Promise<unknown>;
