# Variables and files come from ConfigMaps, Secrets and the pod itself. A subPath mount never follows an edit.
printf 'COLOR=blue\n# a comment\n\n  SIZE="x l"\n' >settings.env
printf '1 A=1\n' >bad.env
show kubectl create configmap settings --from-env-file=settings.env
show kubectl create configmap bad --from-env-file=bad.env
show kubectl create secret generic keys --from-literal=word=open
show kubectl create service clusterip db --tcp=5432:5432
show sim run 3s
show kubectl create -f - <<'YAML'
apiVersion: v1
kind: Pod
metadata: {name: app, labels: {tier: front}}
spec:
  volumes:
  - {name: settings, configMap: {name: settings}}
  - {name: keys, secret: {secretName: keys, items: [{key: word, path: deep/word}]}}
  - {name: own, downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}}
  containers:
  - name: main
    image: busybox:1.36
    command: [sh, -c, "echo $(MY_COLOR) '$(NOPE)'; sleep 3600"]
    resources: {requests: {memory: 32Mi}}
    envFrom: [{prefix: MY_, configMapRef: {name: settings}}]
    env:
    - {name: MY_WORD, valueFrom: {secretKeyRef: {name: keys, key: word}}}
    - {name: MY_BOTH, value: "$(MY_WORD)-$(MY_COLOR)"}
    - {name: MY_TIER, valueFrom: {fieldRef: {fieldPath: "metadata.labels['tier']"}}}
    - {name: MY_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
    - {name: MY_MEMORY, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1Mi}}}
    volumeMounts:
    - {name: settings, mountPath: /settings}
    - {name: settings, mountPath: /etc/color, subPath: COLOR}
    - {name: keys, mountPath: /keys}
    - {name: own, mountPath: /own}
YAML
ready app
show sim run 2s
show kubectl logs app
show kubectl exec app -- sh -c 'env | grep -E "^(MY|DB)_" | sort'
show kubectl exec app -- sh -c 'ls /settings; cat /keys/deep/word; echo; echo > /settings/x'
show kubectl patch configmap settings -p '{"data":{"COLOR":"red"}}'
show kubectl label pod app version=2
show sim run 105s
show kubectl exec app -- sh -c 'cat /settings/COLOR; echo; cat /etc/color; echo; cat /own/labels'
