//! The greeting and `setoption`.

use gamebench_core::engines::{AlphaBetaConfig, MAX_TABLE_MB, MAX_THREADS};
use gamebench_core::host::Spec;

use super::{Fallible, Reply, Server};
use crate::flavour::{Flavour, GAME_OPTION, VARIANT_OPTION, WDL_OPTION};
use crate::server::{AUTHOR, NAME, VERSION};

const MAX_MULTI_PV: usize = 500;

impl Server {
    pub(super) fn introduction(&self) -> String {
        let mut text = format!("id name {NAME} {VERSION}\nid author {AUTHOR}\n");
        let mut offer = |name: &str, kind: &str| text += &format!("option name {name} type {kind}\n");
        let spec = self.host.variant().spec();
        offer(GAME_OPTION, &format!("string default {spec}"));
        let table_mb = AlphaBetaConfig::default().table_mb;
        for (name, key, usual, most) in
            [("Hash", "table-mb", table_mb, MAX_TABLE_MB), ("Threads", "threads", 1, MAX_THREADS)]
        {
            if let Some(value) = self.host.engine_option(key) {
                offer(name, &format!("spin default {} min 1 max {most}", value.parse().unwrap_or(usual)));
            }
        }
        offer("MultiPV", &format!("spin default 1 min 1 max {MAX_MULTI_PV}"));
        offer("Ponder", "check default false");
        if self.flavour == Flavour::Uci {
            offer(WDL_OPTION, "check default true");
            offer(VARIANT_OPTION, &format!("combo default {0} var {0}", spec.name));
        }
        text + self.flavour.greeting() + "ok"
    }

    pub(super) fn set_option(&mut self, text: &str) -> Reply {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let parts = text.strip_prefix("name ").and_then(|rest| rest.split_once(" value "));
        let (name, value) = parts.ok_or("write setoption name NAME value VALUE")?;
        let is = |option: &str| name.eq_ignore_ascii_case(option);
        let is_uci = self.flavour == Flavour::Uci;
        let flag = || value.to_ascii_lowercase().parse::<bool>();
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.host.set_engine_option("table-mb", value)?,
            "threads" => self.host.set_engine_option("threads", value)?,
            "multipv" => self.lines = value.parse::<usize>()?.clamp(1, MAX_MULTI_PV),
            "ponder" => self.may_ponder = flag()?,
            _ if is_uci && is(WDL_OPTION) => self.shows_wdl = flag()?,
            _ if is_uci && is(VARIANT_OPTION) => self.require_game(value)?,
            _ if is(GAME_OPTION) => {
                let spec: Spec = value.parse()?;
                self.require_game(&spec.name)?;
                self.host.set_options(spec.options)?;
                self.position = None;
                return self.set_position("startpos");
            }
            name => return Err(format!("unknown option `{name}`").into()),
        }
        Ok(None)
    }

    fn require_game(&self, name: &str) -> Fallible<()> {
        let own = self.host.game().name();
        if name.eq_ignore_ascii_case(own) {
            return Ok(());
        }
        Err(format!("this program plays {own}, not {name}").into())
    }
}
