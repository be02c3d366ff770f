# cp, logs and exec by TYPE/NAME, run --expose, and what they and port-forward refuse.
kubectl create deployment pair --image=busybox:1.36 --replicas=2 -- sh -c 'echo hi; sleep 3600'
pod box busybox:1.36 'sleep 3600' | show kubectl create -f -
pod count busybox:1.36 'for i in 1 2 3; do sleep 4; echo $i; done' 'restartPolicy: Never' | show kubectl create -f -
ready count
show kubectl logs -f count
ready box
kubectl rollout status deployment/pair >/dev/null
show kubectl logs deployment/pair
show kubectl logs deployment/pair --all-pods
show kubectl exec deployment/pair -- echo in one
show kubectl logs configmap/kube-root-ca.crt
show kubectl logs
show kubectl logs box -l a=b
show kubectl exec box
show kubectl exec -it box -- hostname </dev/null
echo 'echo piped; exit 2' | show kubectl exec -i box -- sh
echo text >here.txt
show kubectl cp here.txt box:/tmp/there.txt
show kubectl cp box:tmp/there.txt back.txt
cat back.txt
show kubectl cp here.txt back.txt
show kubectl cp here.txt box:/nope/there.txt
show kubectl cp nope box:/tmp/there.txt
show kubectl run web --image=nginx:1.27 --rm
show kubectl run web --image=nginx:1.27 -t
show kubectl run web --image=nginx:1.27 --expose
show kubectl run web --image=nginx:1.27 --expose --port=80 --dry-run=client -o yaml
show kubectl run web --image=nginx:1.27 --expose --port=80
ready web
show kubectl port-forward service/web 8080:81
show kubectl port-forward web
