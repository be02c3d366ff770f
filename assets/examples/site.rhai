// Each Site shows the colour of the
// ConfigMap that has its theme as a label.
fn reconcile(req) {
  let site = get("Site", req.name);
  if site == () { return; }

  let theme = #{theme: site.spec.theme};
  let found = list("ConfigMap", theme).get(0);
  site.status = #{colour: found?.data?.colour};
  update_status(site);
}

// No Site owns the ConfigMap, so this says
// which Sites care about it.
fn map_func(object) {
  let theme = object.metadata.labels?.theme;
  list("Site")
    .filter(|site| site.spec.theme == theme)
    .map(|site| site.metadata.name)
}
