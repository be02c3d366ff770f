//! The fragment of the page's URL. `docs/teaching.md` lists its parameters.

use std::fmt;

use percent_encoding::percent_decode_str;

/// The parameters that say what to open. The others say how to show it.
const CONTENT: [&str; 6] = ["lesson", "lesson-file", "part", "s", "empty", "run"];

/// Each parameter as it was written, such as `lang=ko` or `present`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address(Vec<String>);

fn name_of(parameter: &str) -> &str {
    parameter.split('=').next().unwrap_or(parameter)
}

impl Address {
    pub fn parse(fragment: &str) -> Address {
        let mut rest = fragment.trim_start_matches('#');
        let mut parameters = Vec::new();
        while !rest.is_empty() {
            // Commands may hold ampersands, so they take all that is left.
            let split = rest.split_once('&').filter(|_| !rest.starts_with("run="));
            let (parameter, later) = split.unwrap_or((rest, ""));
            parameters.push(parameter.to_owned());
            rest = later;
        }
        Address(parameters)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|parameter| name_of(parameter) == name)
    }

    pub fn get(&self, name: &str) -> Option<String> {
        let parameter = self.0.iter().find(|parameter| name_of(parameter) == name)?;
        let value = parameter.split_once('=').map_or("", |(_, value)| value);
        Some(percent_decode_str(value).decode_utf8_lossy().into_owned())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn without(&self, name: &str) -> Address {
        self.only(|other| other != name)
    }

    /// With one more parameter, such as `part=2`, which must not follow `run`.
    pub fn with(&self, parameter: String) -> Address {
        Address(self.0.iter().cloned().chain([parameter]).collect())
    }

    /// What it says to open.
    pub fn content(&self) -> Address {
        self.only(|name| CONTENT.contains(&name))
    }

    /// The same settings, to open something else with.
    pub fn with_content(&self, content: &Address) -> Address {
        let Address(mut parameters) = self.only(|name| !CONTENT.contains(&name));
        parameters.extend_from_slice(&content.0);
        Address(parameters)
    }

    fn only(&self, keep: impl Fn(&str) -> bool) -> Address {
        Address(self.0.iter().filter(|parameter| keep(name_of(parameter))).cloned().collect())
    }
}

/// Without the `#`.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("&"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_take_the_rest_and_keep_a_stray_percent_sign() {
        let address = Address::parse("#present&run=echo%20100% && echo%20%EC%95%88&embed");
        assert_eq!(address.get("run").as_deref(), Some("echo 100% && echo 안&embed"));
        assert!(address.has("present") && !address.has("embed"));
    }

    #[test]
    fn other_content_keeps_the_settings() {
        let address = Address::parse("s=1.x.y&lang=ko&present");
        assert_eq!(address.with_content(&Address::parse("run=a&b")).to_string(), "lang=ko&present&run=a&b");
    }
}
