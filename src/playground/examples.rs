//! The example files, which commands can name without opening them.

use crate::{
    api::{Key, kind},
    apiserver::Store,
};

macro_rules! examples {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../assets/examples/", $name)))),*] };
}

pub const EXAMPLES: &[(&str, &str)] = examples![
    "rc.yaml",
    "rs.yaml",
    "rs-expressions.yaml",
    "pod.yaml",
    "service.yaml",
    "deployment.yaml",
    "shop.yaml",
    "autoscaler.yaml",
    "budget.yaml",
    "placement.yaml",
    "priority.yaml",
    "statefulset.yaml",
    "claims.yaml",
    "storage-class.yaml",
    "daemonset.yaml",
    "job.yaml",
    "indexed-job.yaml",
    "cronjob.yaml",
    "limit-range.yaml",
    "room-crd.yaml",
    "room.yaml",
    "mysql-crd.yaml",
    "mysql.yaml",
    "mysql.rhai",
    "tracker-crd.yaml",
    "tracker.yaml",
    "tracker.rhai",
    "site-crd.yaml",
    "site.yaml",
    "site.rhai",
    "certificate-crd.yaml",
    "certificate.yaml",
    "certificate.rhai",
];

/// The flags that each example operator is loaded with.
const WIRINGS: [(&str, &str); 4] = [
    ("mysql", "--for=MySQL --owns=Pod"),
    ("tracker", "--for=Tracker --owns=Pod"),
    ("site", "--for=Site --watches=ConfigMap:map"),
    ("certificate", "--for=Certificate --generation-changed"),
];

pub fn text_of(name: &str) -> Option<&'static str> {
    EXAMPLES.iter().find(|(other, _)| *other == name).map(|(_, text)| *text)
}

/// The commands that must run before the example is of any use, if there are any.
pub fn setup_for(name: &str, store: &Store) -> Option<String> {
    match name {
        "room.yaml" => return Some("kubectl apply -f room-crd.yaml".to_owned()),
        "budget.yaml" if store.get(&Key::new(kind::DEPLOYMENT, "default", "shop")).is_none() => {
            return Some("kubectl apply -f shop.yaml; sim settle".to_owned());
        }
        _ => {}
    }
    let (stem, wiring) = WIRINGS.iter().find(|(stem, _)| name.strip_suffix(".rhai") == Some(stem))?;
    Some(format!(
        "kubectl apply -f {stem}-crd.yaml; kubectl apply -f {stem}.yaml; sim operator load {name} {wiring}"
    ))
}
