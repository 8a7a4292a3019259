//! `name:key=value,key=value`, the form in which games and engines are chosen.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use thiserror::Error;

use crate::EngineError;

/// Keys are looked up one by one, so a text with far more would take quadratic time.
const MAX_OPTIONS: usize = 256;

/// A game or an engine with its options, such as `connect4:width=8,height=7`.
///
/// Names and keys are read in any letter case. A value that holds commas goes in double quotes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spec {
    /// What stands before the colon, in lower case.
    pub name: String,
    /// What follows it.
    pub options: Options,
}

/// Keys with their values, in the order given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(Vec<(String, String)>);

/// What is wrong with the choice of a game, an engine or an option.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionError {
    /// The text does not have the form `name:key=value,key=value`.
    #[error("cannot read `{text:.200}`: {cause}")]
    Syntax {
        /// The part that is wrong.
        text: String,
        /// How it is wrong.
        cause: &'static str,
    },
    /// There is nothing of this name.
    #[error("unknown {kind} `{name:.100}`; {}", choices(known))]
    Unknown {
        /// What was sought, such as "game" or "option of connect4".
        kind: String,
        /// The name given.
        name: String,
        /// The names that exist.
        known: Vec<String>,
    },
    /// An option does not take this value.
    #[error("{key:.100}={value:.200}: expected {expected}")]
    Value {
        /// The option.
        key: String,
        /// The value given.
        value: String,
        /// What it takes.
        expected: String,
    },
    /// The options do not go together, or cannot be met.
    #[error("{0}")]
    Conflict(String),
}

impl From<OptionError> for EngineError {
    fn from(error: OptionError) -> Self {
        Self::Unsupported(error.to_string())
    }
}

fn choices(known: &[String]) -> String {
    if known.is_empty() { "there are none".into() } else { format!("choose from {}", known.join(", ")) }
}

impl OptionError {
    /// The error for a `name` that is not among the `known` ones of its `kind`.
    pub fn unknown(kind: impl Display, name: &str, known: impl IntoIterator<Item: Display>) -> Self {
        let known = known.into_iter().map(|name| name.to_string()).collect();
        Self::Unknown { kind: kind.to_string(), name: name.into(), known }
    }

    /// The error for an option whose `value` is not what was `expected`.
    pub fn value(key: &str, value: impl Display, expected: impl Display) -> Self {
        Self::Value { key: key.into(), value: value.to_string(), expected: expected.to_string() }
    }

    fn syntax(text: &str, cause: &'static str) -> Self {
        Self::Syntax { text: text.into(), cause }
    }
}

impl Options {
    /// The value of `key`, as written.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// Sets `key`, replacing any earlier value.
    pub fn set(&mut self, key: &str, value: impl Display) {
        match self.0.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.0.push((key.into(), value.to_string())),
        }
    }

    /// Removes `key` and returns its value.
    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self.0.iter().position(|(name, _)| name == key)?;
        Some(self.0.remove(index).1)
    }

    /// The keys and their values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value of `key` as a number.
    ///
    /// # Errors
    ///
    /// If it is no number within `range`.
    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, OptionError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let read = |text: &str| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                OptionError::value(key, text, format!("a number from {} to {}", range.start(), range.end()))
            })
        };
        self.get(key).map(read).transpose()
    }

    /// What the value of `key`, in any letter case, stands for among `choices`.
    ///
    /// # Errors
    ///
    /// If it is none of them.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, OptionError> {
        let read = |text: &str| {
            let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            found.map(|&(_, choice)| choice).ok_or_else(|| {
                let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
                OptionError::value(key, text, format!("one of {}", names.join(", ")))
            })
        };
        self.get(key).map(read).transpose()
    }

    /// The value of `key` as `true` or `false`.
    ///
    /// # Errors
    ///
    /// If it is neither.
    pub fn flag(&self, key: &str) -> Result<Option<bool>, OptionError> {
        self.choice(key, &[("true", true), ("false", false), ("on", true), ("off", false)])
    }

    /// Checks that `owner` has every key given.
    ///
    /// # Errors
    ///
    /// Names the first key that is not `known`.
    pub fn allow_only(&self, owner: &str, known: &[&str]) -> Result<(), OptionError> {
        match self.iter().find(|(key, _)| !known.contains(key)) {
            Some((key, _)) => Err(OptionError::unknown(format!("{owner} option"), key, known)),
            None => Ok(()),
        }
    }
}

impl FromStr for Options {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let mut quoted = false;
        let parts: Vec<&str> = text
            .split(|c| {
                quoted ^= c == '"';
                c == ',' && !quoted
            })
            .filter(|part| !part.trim().is_empty())
            .take(MAX_OPTIONS + 1)
            .collect();
        if parts.len() > MAX_OPTIONS {
            return Err(OptionError::syntax(text, "it has more than 256 options, which is the limit"));
        }
        if quoted {
            return Err(OptionError::syntax(text, "a double quote is not closed"));
        }
        let mut options = Self::default();
        for part in parts {
            let (key, value) =
                part.split_once('=').filter(|(key, _)| !key.contains('"')).ok_or_else(|| {
                    OptionError::syntax(
                        part,
                        "write key=value, and put a value that holds commas in double quotes",
                    )
                })?;
            let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
            if options.get(&key).is_some() {
                return Err(OptionError::syntax(part, "this option is given twice"));
            }
            let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            options.set(&key, unquoted.map_or_else(|| value.into(), |inner| inner.replace("\"\"", "\"")));
        }
        Ok(options)
    }
}

impl Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (key, value)) in self.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            if value.contains([',', '"']) || value.trim() != value {
                write!(f, "{comma}{key}=\"{}\"", value.replace('"', "\"\""))?;
            } else {
                write!(f, "{comma}{key}={value}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Spec {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        Ok(Self { name: name.trim().to_ascii_lowercase(), options: options.parse()? })
    }
}

impl Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.options.0.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", self.name, self.options)
    }
}
