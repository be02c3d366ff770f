# A failing postStart hook kills its container, a failing preStop hook only gets an Event, and a probe can time out.
pod post busybox:1.36 'sleep 3600' 'terminationGracePeriodSeconds: 1
  restartPolicy: Never' 'lifecycle: {postStart: {exec: {command: ["false"]}}}' | show kubectl create -f -
pod pre nginx:1.27 '' '' 'lifecycle: {postStart: {exec: {command: [sh, -c, "echo hooked > /tmp/note"]}},' \
  '  preStop: {exec: {command: ["false"]}}}' | show kubectl create -f -
pod slow nginx:1.27 '' '' 'readinessProbe: {tcpSocket: {port: 81}, periodSeconds: 2}' \
  'livenessProbe: {exec: {command: [sleep, "5"]}, periodSeconds: 3, failureThreshold: 100}' | show kubectl create -f -
pod last-words busybox:1.36 'echo bye > /dev/termination-log; exit 4' 'restartPolicy: Never' | show kubectl create -f -
pod once busybox:1.36 'sleep 3600' 'terminationGracePeriodSeconds: 1
  restartPolicy: Never' 'livenessProbe: {exec: {command: ["false"]}, periodSeconds: 2}' | show kubectl create -f -
ready pre
await post .status.phase Failed
await once .status.phase Failed
await last-words .status.phase Failed
show sim run 10s
show kubectl get pods
show kubectl exec pre -- cat /tmp/note
fields post "$MAIN.state.terminated.exitCode"
fields last-words "$MAIN.state.terminated.exitCode" "$MAIN.state.terminated.message"
show kubectl delete pod pre
for name in post pre slow once; do events "$name" | grep -v ' Pull'; done
