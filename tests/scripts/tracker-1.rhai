// Each Tracker should have one pod.
fn reconcile(req) {
  let owner = get("Tracker", req.name);
  if owner == () { return; }

  let name = `${req.name}-pod`;
  let pod = get("Pod", name) ?? #{
    apiVersion: "v1",
    kind: "Pod",
    metadata: #{name: name},
    spec: #{containers: [
      #{name: "main", image: owner.spec.image}
    ]},
  };

  // pod.set_controller_reference(owner);

  if pod.metadata.uid == () {
    create(pod);
  } else {
    update(pod);
  }
}
