//! A node's properties, kept as they were written, so that nothing unknown is lost.

use std::iter::from_fn;

use crate::error::excerpt;

/// The text of a node, after its `;`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Properties(Box<str>);

/// A name with its values in brackets.
#[derive(Clone, Copy)]
pub(crate) struct Property<'a> {
    name: &'a str,
    values: &'a str,
}

/// The place of the `]` that ends the value with which `text` begins.
pub(super) fn value_end(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let is_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })
}

impl<'a> Property<'a> {
    /// Before FF\[4\] a name could have small letters, which do not count.
    pub fn is(self, name: &str) -> bool {
        self.name.bytes().filter(u8::is_ascii_uppercase).eq(name.bytes())
    }

    pub fn is_among(self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }

    /// Its values without their escapes.
    pub fn values(self) -> impl Iterator<Item = String> + use<'a> {
        let mut rest = self.values;
        from_fn(move || {
            let opened = rest.trim_ascii_start().strip_prefix('[')?;
            let end = value_end(opened)?;
            rest = &opened[end + 1..];
            Some(unescaped(&opened[..end]))
        })
    }

    pub fn written(self) -> String {
        [self.name.trim_ascii(), self.values].concat()
    }
}

impl Properties {
    pub fn from_text(text: &str) -> Self {
        Self(text.trim_ascii().into())
    }

    pub fn of(name: &str, values: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let bracketed = |value: &str| format!("[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
        let values: String = values.into_iter().map(|value| bracketed(value.as_ref())).collect();
        Self(if values.is_empty() { values } else { format!("{name}{values}") }.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = Property<'_>> {
        let mut rest = self.as_str();
        from_fn(move || {
            let (name, values) = rest.split_at(rest.find('[')?);
            rest = values;
            while let Some(opened) = rest.trim_ascii_start().strip_prefix('[') {
                rest = opened.get(value_end(opened).unwrap_or(opened.len()) + 1..).unwrap_or_default();
            }
            Some(Property { name, values: &values[..values.len() - rest.len()] })
        })
    }

    /// Says what keeps the text from being a series of properties.
    pub fn check(&self) -> Result<(), String> {
        let is_misplaced = |property: Property<'_>| !property.name.is_ascii() || property.name.contains(']');
        let length: usize = self.iter().map(|property| property.name.len() + property.values.len()).sum();
        if length < self.0.len() || self.iter().any(is_misplaced) {
            return Err(format!("cannot read `{}`: a property is a name with [values]", excerpt(&self.0)));
        }
        if self.iter().any(|property| property.is("")) {
            return Err("a property has no name; SGF writes names in capitals".into());
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.iter().any(|property| property.is(name))
    }

    /// The values of `name`, however often it is given.
    pub fn values(&self, name: &str) -> impl Iterator<Item = String> {
        self.iter().filter(move |property| property.is(name)).flat_map(Property::values)
    }

    /// The text of `name` with its line breaks but no other control character, unless it is empty.
    pub fn text(&self, name: &str) -> Option<String> {
        let text = self.values(name).collect::<Vec<_>>().join("\n");
        let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// The last value of `name` on one line, unless it is empty.
    pub fn simple_text(&self, name: &str) -> Option<String> {
        let text = self.values(name).last()?.replace(char::is_control, " ");
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// Gives `name` these values, where it stood or else at the end. With none, it is removed.
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item: AsRef<str>>) {
        let mut new = Self::of(name, values);
        let mut text = String::new();
        for property in self.iter() {
            match property.is(name) {
                true => text += std::mem::take(&mut new).as_str(),
                false => text.extend([property.name, property.values]),
            }
        }
        *self = Self::from_text(&(text + new.as_str()));
    }

    /// Empty text removes the property.
    pub fn set_text(&mut self, name: &str, text: &str) {
        self.set(name, Some(text).filter(|text| !text.is_empty()));
    }

    pub fn append(&mut self, more: &Self) {
        self.0 = [self.as_str(), more.as_str()].concat().into();
    }

    /// Takes out the moves after the first `kept`, each as a node of its own.
    pub fn split_off_moves(&mut self, kept: usize) -> Vec<Self> {
        let is_move = |property: &Property<'_>| property.is_among(&["B", "W"]);
        if self.iter().filter(is_move).nth(kept).is_none() || self.check().is_err() {
            return Vec::new();
        }
        let (mut rest, mut moves, mut count) = (String::new(), Vec::new(), 0);
        for property in self.iter() {
            count += usize::from(is_move(&property));
            match is_move(&property) && count > kept {
                true => moves.push(Self::from_text(&property.written())),
                false => rest.extend([property.name, property.values]),
            }
        }
        *self = Self::from_text(&rest);
        moves
    }
}

/// A backslash before a line break hides it.
fn unescaped(value: &str) -> String {
    let mut characters = value.chars();
    let mut text = String::with_capacity(value.len());
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().filter(|&escaped| escaped != '\n')),
            _ => text.push(character),
        }
    }
    text
}
