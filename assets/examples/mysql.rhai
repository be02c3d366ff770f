// One primary and spec.replicas replicas.
// If the primary is lost, promote a replica.
fn reconcile(req) {
  let db = get("MySQL", req.name);
  if db == () { return; }

  let size = db.spec.replicas + 1;
  let names = [];
  for n in 0..size { names.push(`${req.name}-${n}`); }

  let pods = list("Pod", #{mysql: req.name});
  for name in names {
    if !pods.some(|p| p.metadata.name == name) {
      create(new_pod(db, name));
    }
  }

  let healthy = [];
  for pod in pods {
    if pod.metadata.deletionTimestamp != () { continue; }
    if pod.metadata.name !in names {
      delete(pod);
    } else if is_ready(pod) {
      healthy.push(pod);
    }
  }

  // Failover.
  let primary = db.status?.primary;
  let up = healthy.map(|p| p.metadata.name);
  if primary !in up { primary = up.get(0); }
  for pod in pods {
    let role = "replica";
    if pod.metadata.name == primary {
      role = "primary";
    }
    if pod.metadata.labels.role != role {
      let labels = #{role: role};
      patch(pod, #{metadata: #{labels: labels}});
    }
  }

  db.status = #{primary: primary, ready: healthy.len()};
  update_status(db);
}

fn new_pod(db, name) {
  let labels = #{mysql: db.metadata.name, role: "replica"};
  let main = #{name: "mysql", image: "mysql:8.4"};
  let pod = #{apiVersion: "v1", kind: "Pod"};
  pod.metadata = #{name: name, labels: labels};
  pod.metadata.namespace = db.metadata.namespace;
  pod.spec = #{containers: [main]};
  pod.set_controller_reference(db);
  pod
}
