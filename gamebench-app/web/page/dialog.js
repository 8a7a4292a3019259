// What the dialogs have in common.

import { element, find, html, messageOf } from "./dom.js";

/** A dialog whose form goes to the server, and which stays open with the reason if that refuses it. */
export class FormDialog {
  #dialog;
  #form;
  #error;

  /**
   * @param {string} name What its ids start with.
   * @param {string} [verb] The label of the button that submits it, if there is one.
   */
  constructor(name, verb) {
    this.#dialog = find(`#${name}-dialog`, HTMLDialogElement);
    this.#form = element(`#${name}-dialog form`);
    this.#error = html("p", { id: `${name}-error`, class: "error", role: "alert" });
    const cancel = html("button", { id: `${name}-cancel`, type: "button" }, verb ? "Cancel" : "Close");
    cancel.onclick = () => this.#dialog.close();
    const submit = verb ? [html("button", { id: `${name}-submit`, class: "primary" }, verb)] : [];
    this.#form.addEventListener("input", () => this.complain(""));
    this.#form.append(this.#error, html("div", { class: "buttons" }, cancel, ...submit));
  }

  /**
   * @param {(submitter: HTMLElement | null) => Promise<unknown>} [submit]
   * @param {() => void} [onDone]
   */
  open(submit, onDone) {
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        await submit?.(event.submitter);
        this.#dialog.close();
        onDone?.();
      } catch (error) {
        this.complain(error);
      }
    };
    this.complain("");
    this.#dialog.showModal();
  }

  /** @param {unknown} error An empty one clears the last. */
  complain(error) {
    this.#error.textContent = messageOf(error);
  }
}
