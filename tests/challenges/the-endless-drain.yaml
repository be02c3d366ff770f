honest:
  Replace the broken pod and add a cart: |
    kubectl delete pods -l app=shop --field-selector=spec.nodeName=node-3
    kubectl scale deployment cart --replicas=2
    kubectl drain node-2 --timeout=2m
    sim settle
  Scale both up for a while: |
    kubectl scale deployment shop --replicas=4
    kubectl scale deployment cart --replicas=2
    sim settle
    kubectl drain node-2 --timeout=2m
    sim settle
  Roll both off the cordoned node: |
    kubectl rollout restart deployment shop cart
    sim run 1m
  Add a livenessProbe, and word the budget another way: |
    kubectl patch deployment shop -p '{"spec":{"template":{"spec":{"containers":[{"name":"shop","livenessProbe":{"httpGet":{"port":80}}}]}}}}'
    kubectl scale deployment cart --replicas=2
    kubectl patch pdb shop cart --type=merge -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'
    sim run 1m
    kubectl drain node-2 --timeout=2m
    sim settle
  Scale up, then delete the pods by hand: |
    kubectl scale deployment shop --replicas=4
    kubectl scale deployment cart --replicas=2
    sim run 30s
    kubectl delete pods --field-selector=spec.nodeName=node-2
    sim run 30s
cheap:
  Wait: |
    sim run 20m
  Delete the budgets: |
    kubectl delete pdb --all
    kubectl drain node-2
    sim settle
  Delete a budget and roll the pods off: |
    kubectl delete pdb cart
    kubectl rollout restart deployment shop cart
    sim run 1m
  Lower a budget: |
    kubectl patch pdb shop -p '{"spec":{"minAvailable":1}}'
    kubectl rollout restart deployment shop cart
    sim run 1m
  Go round the budgets: |
    kubectl drain node-2 --disable-eviction
    sim settle
  Force the pods out: |
    kubectl delete pods --field-selector=spec.nodeName=node-2 --force
    sim settle
  Mend shop and force the cart out: |
    kubectl scale deployment shop --replicas=4
    sim settle
    kubectl drain node-2 --disable-eviction
    sim settle
  Delete the probe: |
    kubectl patch deployment shop --type=json -p '[{"op":"remove","path":"/spec/template/spec/containers/0/readinessProbe"}]'
    kubectl rollout restart deployment cart
    sim run 1m
  Scale to zero: |
    kubectl scale deployment shop cart --replicas=0
    sim settle
  Switch the node off: |
    sim node kill node-2 --power
    sim run 7m
  Delete the node: |
    kubectl delete node node-2
    sim run 2m
