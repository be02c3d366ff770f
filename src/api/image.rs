//! The parts of a container image's name.

/// `[HOST[:PORT]/]PATH[:TAG][@DIGEST]`, without the digest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Image<'a> {
    pub repository: &'a str,
    /// Empty if it has none.
    pub tag: &'a str,
}

impl<'a> Image<'a> {
    pub fn parse(name: &'a str) -> Image<'a> {
        let name = name.split_once('@').map_or(name, |(name, _digest)| name);
        match name.rsplit_once(':') {
            // A colon before the last slash comes before a registry's port.
            Some((repository, tag)) if !tag.contains('/') => Image { repository, tag },
            _ => Image { repository: name, tag: "" },
        }
    }

    /// Catches the usual slips: capital letters in the path, spaces, a scheme, and a colon with no tag after it.
    pub fn is_well_formed(name: &str) -> bool {
        let Image { repository, tag } = Image::parse(name);
        let is_word = |word: &str, others: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
        };
        let is_step = |step: &str| is_word(step, "._-") && !step.contains(|c: char| c.is_ascii_uppercase());
        let has_sound_path = match repository.split_once('/') {
            Some((host, path)) => is_word(host, "._-:[]") && path.split('/').all(is_step),
            None => is_step(repository),
        };
        has_sound_path && !name.ends_with(':') && (tag.is_empty() || is_word(tag, "._-"))
    }

    /// With the registry and the tag that a short name stands for, as a container runtime reports it.
    pub fn in_full(self) -> String {
        let registry = match self.repository.split_once('/') {
            None => "docker.io/library/",
            Some((host, _)) if host.contains(['.', ':']) || host == "localhost" => "",
            Some(_) => "docker.io/",
        };
        [registry, self.repository, ":", if self.tag.is_empty() { "latest" } else { self.tag }].concat()
    }

    pub fn with_tag(self, tag: &str) -> String {
        format!("{}:{tag}", self.repository)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_host_and_a_tag_may_have_capital_letters() {
        let sound = ["shop", "shop:V1", "Example.com:5000/team/my_shop:v1.2", "shop@sha256:abc"];
        assert_eq!(sound.map(Image::is_well_formed), [true; 4]);
        let unsound = ["Shop", "shop:", "my shop", "shop:v 1", "https://example.com/shop", "team/"];
        assert_eq!(unsound.map(Image::is_well_formed), [false; 6]);
    }

    #[test]
    fn a_new_tag_keeps_the_registry_and_drops_the_digest() {
        for (name, tag, retagged) in [
            ("shop", "", "shop:v2"),
            ("shop:v1", "v1", "shop:v2"),
            ("localhost:5000/shop", "", "localhost:5000/shop:v2"),
            ("localhost:5000/team/shop:v1", "v1", "localhost:5000/team/shop:v2"),
            ("shop:v1@sha256:abc", "v1", "shop:v2"),
            ("shop@sha256:abc", "", "shop:v2"),
        ] {
            let image = Image::parse(name);
            assert_eq!((image.tag, image.with_tag("v2").as_str()), (tag, retagged));
        }
    }
}
