# A Job's pod that someone deletes counts as a failure and is replaced after a back-off. Suspending the Job counts nothing.
show kubectl create job long --image=task:v1 -- sleep 600
sim settle
show kubectl delete pod "$(first pods)"
sim settle
echo "pods: $(count pods)"
show sim run 15s
sim settle
echo "pods: $(count pods)"
show kubectl get job long -o 'jsonpath=active={.status.active} failed={.status.failed}'
show kubectl patch job long -p '{"spec":{"suspend":true}}'
sim run 4s
sim settle
echo "pods: $(count pods)"
show kubectl get job long -o 'jsonpath=active={.status.active} failed={.status.failed}'
