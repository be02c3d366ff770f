//! A pod's variables and volumes, from ConfigMaps, Secrets and the pod itself.

use crate::{
    api::{
        ContainerSpec, Extent, Json, Key, Pod, Sort, TOKEN_VOLUME, Text, Volume, VolumeClaim, base64,
        expand_references, kind, quantity,
    },
    apiserver::Store,
    node::Disk,
};

/// Linux refuses to start a program with much more than this.
const MAX_ENV_BYTES: usize = 2 << 20;

/// The fields that name a ConfigMap or a Secret, each with the kind that it names.
const REFERENCES: [(&str, &str); 6] = [
    ("configMap", kind::CONFIG_MAP),
    ("configMapRef", kind::CONFIG_MAP),
    ("configMapKeyRef", kind::CONFIG_MAP),
    ("secret", kind::SECRET),
    ("secretRef", kind::SECRET),
    ("secretKeyRef", kind::SECRET),
];

/// The object that a field of `holder` names, and that field's value.
fn reference<'a>(holder: &'a Json, pod: &Pod) -> Option<(Key, &'a Json)> {
    REFERENCES.iter().find_map(|(field, kind)| {
        let reference = holder.find(field)?;
        let name = reference.find("secretName").unwrap_or(reference.get("name"));
        Some((Key::new(kind, pod.namespace(), name.str()), reference))
    })
}

/// The token's files never change here, so the machine makes them when they are first read.
fn projected_volumes(pod: &Pod) -> impl Iterator<Item = Volume<'_>> {
    let is_mounted =
        |name: &str| pod.all_containers().flat_map(ContainerSpec::mounts).any(|mount| mount.volume() == name);
    pod.volumes()
        .filter(move |it| !it.name().starts_with(TOKEN_VOLUME) && it.is_projected() && is_mounted(&it.name()))
}

/// The objects that the pod reads. It is one of them itself if it has a downward API volume.
pub fn sources(pod: &Pod) -> Vec<Key> {
    let of_volumes = projected_volumes(pod).flat_map(Volume::projections);
    let of_containers = pod.all_containers().flat_map(|container| {
        let variables = container.json.get("env").items().iter().map(|variable| variable.get("valueFrom"));
        variables.chain(container.json.get("envFrom").items())
    });
    let source = |holder: &Json| match reference(holder, pod) {
        Some((key, _)) => Some(key),
        None => holder.has("downwardAPI").then(|| pod.key().clone()),
    };
    let mut keys: Vec<Key> = of_volumes.chain(of_containers).filter_map(source).chain(pod.claims()).collect();
    keys.order();
    keys.dedup();
    keys
}

/// Its errors are in the kubelet's words.
pub struct Reader<'a> {
    pub pod: &'a Pod,
    pub store: &'a Store,
    pub ip: &'a str,
    pub host_ip: &'a str,
}

impl Reader<'_> {
    /// The object's entries as text. One that is missing and optional has none.
    fn data(&self, key: &Key, reference: &Json) -> Result<Json, String> {
        let Some(object) = self.store.get(key) else {
            let missing = format!("{} \"{}\" not found", key.kind.to_ascii_lowercase(), key.name);
            return if reference.get("optional").is_true() { Ok(Json::Null) } else { Err(missing) };
        };
        let decoded = |(name, value): &(Text, Json)| {
            let bytes = base64::decode(value.str()).unwrap_or_default();
            (name.clone(), Json::from(&*String::from_utf8_lossy(&bytes)))
        };
        let (plain, encoded) = if key.kind == kind::SECRET { ("", "data") } else { ("data", "binaryData") };
        Ok(object.get(plain).with_fields(object.get(encoded).entries().iter().map(decoded).collect()))
    }

    pub fn env(&self, container: ContainerSpec) -> Result<Json, String> {
        let mut env = Json::Null;
        for source in container.json.get("envFrom").items() {
            let Some((key, reference)) = reference(source, self.pod) else { continue };
            let prefixed = |(name, value): &(Text, Json)| {
                (format!("{}{name}", source.get("prefix").str()).into(), value.clone())
            };
            env = env.with_fields(self.data(&key, reference)?.entries().iter().map(prefixed).collect());
        }
        let mut bytes = Extent::of(&env).bytes;
        for variable in container.json.get("env").items() {
            let value = match variable.find("valueFrom") {
                Some(source) => self.value_from(source, container)?,
                None => expand_references(variable.get("value").str(), &env).into(),
            };
            // Each variable is also paid for by how many there are, since adding it copies the others.
            bytes += value.str().len() + env.entries().len();
            if bytes > MAX_ENV_BYTES {
                return Err(format!(
                    "Setpoint gives a container at most {} MiB of variables",
                    MAX_ENV_BYTES >> 20
                ));
            } else if !value.is_null() {
                env.insert(variable.get("name").text(), value);
            }
        }
        Ok(env)
    }

    /// Null if it is optional and missing.
    fn value_from(&self, source: &Json, container: ContainerSpec) -> Result<Json, String> {
        let Some((key, reference)) = reference(source, self.pod) else {
            return Ok(self.downward(source, container).into());
        };
        let name = reference.get("key").str();
        match self.data(&key, reference)?.get(name) {
            Json::Null if !reference.get("optional").is_true() => {
                Err(format!("couldn't find key {name} in {} {}/{}", key.kind, key.namespace, key.name))
            }
            value => Ok(value.clone()),
        }
    }

    /// What a `fieldRef` or a `resourceFieldRef` comes to.
    fn downward(&self, source: &Json, container: ContainerSpec) -> String {
        if let Some(resource) = source.find("resourceFieldRef") {
            return self.amount(resource, container).to_string();
        }
        let path = source.at("fieldRef.fieldPath").str();
        match (path, path.strip_suffix("']").and_then(|path| path.split_once("['"))) {
            (_, Some((map, key))) => self.pod.at(map).get(key).plain(),
            ("status.podIP" | "status.podIPs", _) => self.ip.to_owned(),
            ("status.hostIP" | "status.hostIPs", _) => self.host_ip.to_owned(),
            ("metadata.labels" | "metadata.annotations", _) => {
                let lines = self.pod.at(path).entries().iter().map(|(key, value)| format!("{key}={value}"));
                lines.collect::<Vec<_>>().join("\n")
            }
            _ => self.pod.at(path).plain(),
        }
    }

    /// Rounded up. A container without a limit may use all of its node.
    fn amount(&self, reference: &Json, own: ContainerSpec) -> i128 {
        let named =
            self.pod.all_containers().find(|other| other.name() == reference.get("containerName").str());
        let (section, resource) = reference.get("resource").str().split_once('.').unwrap_or_default();
        let amount = match named.unwrap_or(own).json.get("resources").get(section).find(resource) {
            Some(amount) => quantity::milli(amount),
            None if section == "limits" => {
                self.store.node(self.pod.node()).map_or(0, |node| node.allocatable(resource))
            }
            None => 0,
        };
        let divisor =
            Some(quantity::milli(reference.get("divisor"))).filter(|divisor| *divisor > 0).unwrap_or(1000);
        (amount + divisor - 1) / divisor
    }

    /// Why a claim cannot be mounted. Only a pod that has bypassed the scheduler meets this.
    pub fn claim_error(&self) -> Option<String> {
        self.pod.claims().find_map(|key| {
            let why = match self.store.get(&key).map(VolumeClaim::from) {
                None => format!(
                    "failed to fetch PVC from API server: persistentvolumeclaims \"{}\" not found",
                    key.name
                ),
                Some(claim) if claim.phase() != "Bound" => "PVC is not bound".to_owned(),
                Some(_) => return None,
            };
            Some(format!(
                "Unable to attach or mount volumes: error processing PVC {}/{}: {why}",
                key.namespace, key.name
            ))
        })
    }

    /// The files that each of its projected volumes should have now.
    pub fn volumes(&self) -> impl Iterator<Item = (Text, Result<Disk, String>)> {
        projected_volumes(self.pod).map(|volume| (volume.name(), self.files(volume)))
    }

    fn files(&self, volume: Volume) -> Result<Disk, String> {
        let mut disk = Disk::default();
        let mut put = |path: &str, text: &str| disk.put(&format!("/{path}"), Some(text));
        for projection in volume.projections() {
            for item in projection.at("downwardAPI.items").items() {
                put(item.get("path").str(), &self.downward(item, self.pod.container_at(0)));
            }
            let Some((key, reference)) = reference(projection, self.pod) else { continue };
            let data = self.data(&key, reference)?;
            if !reference.has("items") {
                data.entries().iter().for_each(|(name, text)| put(name, text.str()));
            }
            for item in reference.get("items").items() {
                let name = item.get("key").str();
                match data.find(name) {
                    Some(text) => put(item.get("path").str(), text.str()),
                    None if reference.get("optional").is_true() => {}
                    None if key.kind == kind::SECRET => {
                        return Err(format!("references non-existent secret key: {name}"));
                    }
                    None => return Err(format!("configmap references non-existent config key: {name}")),
                }
            }
        }
        Ok(disk)
    }
}
