// Renew 10 s before it expires. Time sends
// no watch event, so ask to be woken.
fn reconcile(req) {
  let cert = get("Certificate", req.name);
  if cert == () { return; }

  let expires = cert.status?.expires ?? 0;
  if now() >= expires - 10 {
    expires = now() + cert.spec.seconds;
    let serial = (cert.status?.serial ?? 0) + 1;
    cert.status = #{serial: serial, expires: expires};
    update_status(cert);
  }
  requeue_after(expires - 10 - now());
}
