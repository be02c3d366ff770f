# Each reason for which a container cannot start has a state of its own, and a kubelet checks a pod that names it.
show kubectl run no-command --image=busybox:1.36 --restart=Never --command -- nope
show kubectl run never-pull --image=busybox:1.37 --image-pull-policy=Never
pod root busybox:1.36 'sleep 3600' 'securityContext: {runAsNonRoot: true}' | show kubectl create -f -
pod no-secret busybox:1.36 'sleep 3600' 'volumes: [{name: keys, secret: {secretName: nope}}]' \
  'volumeMounts: [{name: keys, mountPath: /keys}]' | show kubectl create -f -
pod misplaced busybox:1.36 'sleep 3600' 'nodeName: node-1
  nodeSelector: {disk: none}' | show kubectl create -f -
pod bad-init nginx:1.27 '' 'initContainers: [{name: prepare, image: "busybox:1.36", command: ["false"]}]
  restartPolicy: Never' | show kubectl create -f -
pod gated nginx:1.27 '' 'readinessGates: [{conditionType: example.com/open}]' | show kubectl create -f -
await bad-init .status.phase Failed
await no-command .status.phase Failed
await gated .status.phase Running
show sim run 15s
show kubectl get pods
fields no-command "$MAIN.state.terminated.exitCode" "$MAIN.state.terminated.message"
fields root "$MAIN.state.waiting.message"
fields misplaced .status.phase .status.message
conditions bad-init
conditions gated
events never-pull
events no-secret
events misplaced
show kubectl logs never-pull
show kubectl logs misplaced
show kubectl exec no-secret -- ls
show kubectl patch pod gated --subresource=status -p '{"status":{"conditions":[{"type":"example.com/open","status":"True"}]}}'
ready gated
