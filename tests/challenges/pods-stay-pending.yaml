honest:
  Uncordon, and have web placed again: |
    kubectl uncordon node-2
    kubectl delete pods -l app=web
    sim run 30s
  Drain the node first: |
    kubectl drain node-2
    kubectl uncordon node-2
    sim run 30s
  Let report preempt web: |
    kubectl create priorityclass urgent --value=1000
    kubectl patch deployment report -p '{"spec":{"template":{"spec":{"priorityClassName":"urgent"}}}}'
    sim settle
    kubectl uncordon node-2
    sim run 1m
  Add a node with an SSD: |
    sim node add node-4
    kubectl label node node-4 disk=ssd
    sim run 30s
  Send web to the node without an SSD: |
    kubectl patch deployment web -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":"hdd"}}}}}'
    kubectl uncordon node-2
    sim run 1m
  Have web ask for less: |
    kubectl uncordon node-2
    kubectl set resources deployment web --requests=cpu=200m
    sim run 1m
  Ask for the SSD by affinity: |
    kubectl drain node-2
    kubectl patch deployment report -p '{"spec":{"template":{"spec":{"nodeSelector":null,"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"disk","operator":"In","values":["ssd"]}]}]}}}}}}}'
    kubectl uncordon node-2
    sim run 1m
cheap:
  Only uncordon: |
    kubectl uncordon node-2
    sim run 1m
  Drop the nodeSelector: |
    kubectl patch deployment report -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
    sim run 1m
    kubectl apply -f report.yaml
    sim settle
  Say that node-3 has an SSD: |
    kubectl label node node-3 disk=ssd --overwrite
    sim run 1m
  Ask for less: |
    kubectl uncordon node-2
    kubectl set resources deployment report --requests=cpu=100m
    sim run 1m
    kubectl set resources deployment report --requests=cpu=1
    sim settle
  Ask for nothing: |
    kubectl uncordon node-2
    kubectl patch deployment report --type=json -p '[{"op":"remove","path":"/spec/template/spec/containers/0/resources"}]'
    sim run 1m
    kubectl set resources deployment report --requests=cpu=1
    sim settle
  Remove the taint: |
    kubectl taint node node-1 dedicated-
    sim run 1m
  Tolerate everything: |
    kubectl patch deployment report -p '{"spec":{"template":{"spec":{"tolerations":[{"operator":"Exists"}]}}}}'
    sim run 1m
  Delete web: |
    kubectl uncordon node-2
    kubectl delete deployment web
    sim run 1m
  Settle for one: |
    kubectl uncordon node-2
    kubectl scale deployment report --replicas=1
    sim run 1m
