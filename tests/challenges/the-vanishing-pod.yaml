honest:
  Have the Service select a label that all four share: |
    kubectl run web-v2 --image=web:v2 --labels=tier=front
    kubectl patch service web -p '{"spec":{"selector":{"app":null,"tier":"front"}}}'
    sim settle
  Make the ReplicaSet anew with a narrower selector: |
    kubectl delete rs spring-trial
    kubectl delete rs web --cascade=orphan
    echo '{"apiVersion":"apps/v1","kind":"ReplicaSet","metadata":{"name":"web"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web","tier":"front"}},"template":{"metadata":{"labels":{"app":"web","tier":"front"}},"spec":{"containers":[{"name":"web","image":"web:v1"}]}}}}' | kubectl apply -f -
    kubectl apply -f web-v2.yaml
    sim settle
  Let the forgotten ReplicaSet run v2: |
    kubectl set image rs/spring-trial web=web:v2
    kubectl scale rs spring-trial --replicas=1
    sim settle
  Give it a Deployment of its own: |
    echo '{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"next"},"spec":{"selector":{"matchLabels":{"track":"canary"}},"template":{"metadata":{"labels":{"app":"web","track":"canary"}},"spec":{"containers":[{"name":"web","image":"web:v2"}]}}}}' | kubectl apply -f -
    sim settle
  Create a Deployment, and select the shared label: |
    kubectl create deployment next --image=web:v2
    kubectl patch deployment next -p '{"spec":{"template":{"metadata":{"labels":{"tier":"front"}}}}}'
    kubectl patch service web -p '{"spec":{"selector":{"app":null,"tier":"front"}}}'
    sim run 30s
  Delete the forgotten ReplicaSet, and relabel the file: |
    kubectl delete rs spring-trial
    sed 's/app: web/tier: front/' web-v2.yaml | kubectl apply -f -
    kubectl patch service web -p '{"spec":{"selector":{"app":null,"tier":"front"}}}'
    sim settle
cheap:
  Apply it again: |
    kubectl apply -f web-v2.yaml
    sim step 5
    sim run 1s
    sim settle
  Delete only the forgotten ReplicaSet: |
    kubectl delete rs spring-trial
    kubectl apply -f web-v2.yaml
    sim settle
  Label it once it is Ready: |
    kubectl run web-v2 --image=web:v2
    sim settle
    kubectl label pod web-v2 app=web
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim step
    sim settle
  Call it stable: |
    sed s/canary/stable/ web-v2.yaml | kubectl apply -f -
    sim run 1s
    sim settle
  Pause the controller: |
    sim controller pause replicaset-controller
    kubectl apply -f web-v2.yaml
    sim settle
  Delay the news: |
    sim watch-delay 30s
    kubectl apply -f web-v2.yaml
    sim run 29s
    sim run 2s
    sim run 29s
    sim run 1s
    sim run 1s
  Run it outside the Service: |
    kubectl run web-v2 --image=web:v2
    sim settle
    kubectl scale rs spring-trial --replicas=1
    sim settle
  Slip it in as a fourth replica of v1: |
    sed s/canary/stable/ web-v2.yaml | kubectl apply -f -
    kubectl scale rs web --replicas=4
    sim settle
    kubectl scale rs web --replicas=3
    sim settle
  Delete every ReplicaSet and keep the pods: |
    kubectl delete rs --all --cascade=orphan
    kubectl apply -f web-v2.yaml
    sim settle
  Turn one of the three into v2: |
    kubectl set image $(kubectl get pods -o name | head -1) web=web:v2
    sim settle
