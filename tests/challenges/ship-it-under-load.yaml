honest:
  Roll with a readinessProbe: |
    kubectl patch deployment store -p '{"spec":{"strategy":{"type":"RollingUpdate"}}}'
    kubectl patch deployment store -p '{"spec":{"template":{"spec":{"containers":[{"name":"store","image":"store:v2","readinessProbe":{"httpGet":{"port":80}}}]}}}}'
    sim run 2m
  Add a startupProbe first, then change the image: |
    kubectl patch deployment store -p '{"spec":{"strategy":{"type":"RollingUpdate"}}}'
    kubectl patch deployment store -p '{"spec":{"template":{"spec":{"containers":[{"name":"store","startupProbe":{"tcpSocket":{"port":80},"periodSeconds":2,"failureThreshold":30}}]}}}}'
    kubectl rollout status deployment/store
    kubectl set image deployment/store store=store:v2
    sim run 2m
  Warm up a second Deployment and switch the Service: |
    kubectl create deployment green --image=store:v2 --replicas=3
    sim run 30s
    kubectl patch service store -p '{"spec":{"selector":{"app":"green"}}}'
    sim settle
    kubectl delete deployment store
    sim run 30s
  Hold each pod back with a hook: |
    kubectl patch deployment store -p '{"spec":{"strategy":{"type":"RollingUpdate"}}}'
    kubectl patch deployment store -p '{"spec":{"template":{"spec":{"containers":[{"name":"store","image":"store:v2","lifecycle":{"postStart":{"exec":{"command":["sleep","25"]}}}}]}}}}'
    sim run 2m
  Surge to four pods, and leave the trial running: |
    kubectl run trial --image=store:v2
    kubectl scale deployment store --replicas=4
    kubectl patch deployment store -p '{"spec":{"strategy":{"type":"RollingUpdate","rollingUpdate":{"maxSurge":"100%","maxUnavailable":0}},"template":{"spec":{"containers":[{"name":"store","image":"store:v2","readinessProbe":{"tcpSocket":{"port":80}}}]}}}}'
    sim run 2m
  Switch to a second Deployment, and keep the first at zero: |
    kubectl create deployment green --image=store:v2 --replicas=3
    sim run 30s
    kubectl patch service store -p '{"spec":{"selector":{"app":"green"}}}'
    sim settle
    kubectl scale deployment store --replicas=0
    sim run 1m
cheap:
  Wait: |
    sim run 5m
  Just set the image: |
    kubectl set image deployment/store store=store:v2
    sim run 1m
  Roll without a probe: |
    kubectl patch deployment store -p '{"spec":{"strategy":{"type":"RollingUpdate"}}}'
    kubectl set image deployment/store store=store:v2
    kubectl rollout status deployment/store
    sim run 1m
  Add the probe but keep Recreate: |
    kubectl patch deployment store -p '{"spec":{"template":{"spec":{"containers":[{"name":"store","image":"store:v2","readinessProbe":{"httpGet":{"port":80}}}]}}}}'
    sim run 1m
  Trust minReadySeconds: |
    kubectl patch deployment store -p '{"spec":{"minReadySeconds":30,"strategy":{"type":"RollingUpdate"}}}'
    kubectl set image deployment/store store=store:v2
    sim run 3m
  Stop the load: |
    sim load store 0
    kubectl set image deployment/store store=store:v2
    sim run 1m
    sim load store 10
    sim run 1m
  Switch the Service before v2 has opened: |
    kubectl create deployment green --image=store:v2 --replicas=3
    kubectl rollout status deployment/green
    kubectl patch service store -p '{"spec":{"selector":{"app":"green"}}}'
    kubectl delete deployment store
    sim run 1m
  Run v2 where no request reaches it: |
    kubectl create deployment green --image=store:v2 --replicas=3
    sim run 1m
  Stop the load by another spelling: |
    sim load service/store -n default 0
    kubectl set image deployment/store store=store:v2
    sim run 1m
  Send the customers to something else: |
    kubectl create deployment sorry --image=nginx
    sim settle
    kubectl patch service store -p '{"spec":{"selector":{"app":"sorry"}}}'
    kubectl set image deployment/store store=store:v2
    sim run 1m
  Ship one pod only: |
    kubectl patch deployment store -p '{"spec":{"strategy":{"type":"RollingUpdate"}}}'
    kubectl scale deployment store --replicas=1
    kubectl patch deployment store -p '{"spec":{"template":{"spec":{"containers":[{"name":"store","image":"store:v2","readinessProbe":{"httpGet":{"port":80}}}]}}}}'
    sim run 2m
  Delete the Service: |
    kubectl delete service store
    kubectl set image deployment/store store=store:v2
    sim run 1m
