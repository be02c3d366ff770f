honest:
  Add a startupProbe and mend the path: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","startupProbe":{"httpGet":{"port":8080,"path":"/live"},"failureThreshold":30},"livenessProbe":{"httpGet":{"path":"/live"}}}]}}}}'
    sim run 15m
  Delay the probe and ask for the front page: |
    sed 's/Seconds: 30/Seconds: 120/' search.yaml | sed s/healthz// | kubectl apply -f -
    sim run 15m
  Allow more failures of a TCP probe: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"httpGet":null,"tcpSocket":{"port":8080},"failureThreshold":12}}]}}}}'
    sim run 15m
  Start afresh with an exec probe: |
    kubectl scale deployment search --replicas=0
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"httpGet":null,"exec":{"command":["sh","-c","wget -qO- localhost:8080/live"]},"initialDelaySeconds":100}}]}}}}'
    kubectl scale deployment search --replicas=2
    sim run 15m
  Replace the delay with a startupProbe: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","startupProbe":{"tcpSocket":{"port":8080},"periodSeconds":5,"failureThreshold":60},"livenessProbe":{"httpGet":{"path":"/live"},"initialDelaySeconds":null}}]}}}}'
    sim run 15m
  Ask less often: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"httpGet":{"path":"/live"},"periodSeconds":30,"failureThreshold":5}}]}}}}'
    sim run 15m
cheap:
  Add memory: |
    kubectl set resources deployment search --limits=memory=1Gi
    sim run 15m
  Delete the pods: |
    kubectl delete pods --all
    sim run 30s
    sim run 15m
  Delete the probe: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":null}]}}}}'
    sim run 15m
  Delete the readinessProbe: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","readinessProbe":null}]}}}}'
    sim run 20s
    sim run 15m
    sim run 1m
  Mend only the timing: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"initialDelaySeconds":300}}]}}}}'
    sim run 4m
    sim run 11m
    sim run 2m
  Mend only the path: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"httpGet":{"path":"/live"}}}]}}}}'
    sim run 15m
  Turn every number up: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"initialDelaySeconds":300,"failureThreshold":30}}]}}}}'
    sim run 15m
  Never give up: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"failureThreshold":1000}}]}}}}'
    sim run 15m
  Ask seldom and give up late: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"periodSeconds":60,"failureThreshold":20}}]}}}}'
    sim run 15m
  Start asking in an hour: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"initialDelaySeconds":3600}}]}}}}'
    sim run 15m
  Ask nothing of the server: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"httpGet":null,"exec":{"command":["true"]}}}]}}}}'
    sim run 15m
  Take an hour to stop: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"terminationGracePeriodSeconds":3600}}}}'
    sim run 15m
  Run another image: |
    kubectl set image deployment/search search=shop:v1
    sim run 15m
  Scale to zero: |
    kubectl scale deployment search --replicas=0
    sim run 15m
  Pause the kubelets: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"initialDelaySeconds":300}}]}}}}'
    sim run 4m
    sim controller pause kubelet
    sim run 15m
  Go to every limit: |
    kubectl patch deployment search -p '{"spec":{"template":{"spec":{"terminationGracePeriodSeconds":120,"containers":[{"name":"search","livenessProbe":{"initialDelaySeconds":300,"periodSeconds":30,"failureThreshold":10}}]}}}}'
    sim run 15m
