# The generators that tutorials use to draft a manifest, and what a dry run leaves behind: nothing.
show kubectl run web --image=web:v1 --port=80 --dry-run=client -o yaml
show kubectl run task --image=task:v1 --restart=Never --dry-run=client -o yaml -- sleep 5
show kubectl create deployment web --image=registry.example/team/web:v1 --replicas=2 --port=80 --dry-run=client -o yaml
show kubectl create namespace team --dry-run=client -o yaml
show kubectl create configmap settings --from-literal=a=1 --from-literal=b=yes --dry-run=client -o yaml
show kubectl create job once --image=task:v1 --dry-run=client -o yaml -- sleep 5
show kubectl create cronjob tick --image=task:v1 '--schedule=*/5 * * * *' --dry-run=client -o yaml
show kubectl create service clusterip web --tcp=80:8080 --dry-run=client -o yaml
show kubectl run web --image=web:v1 --dry-run=server
show kubectl run web
rc web 1 | show kubectl create -f -
show kubectl expose rc web
show kubectl expose rc web --port=80 --target-port=8080 --dry-run=client -o yaml
show kubectl scale rc web --replicas=3 --dry-run=server
show kubectl label rc web a=b --dry-run=client
show kubectl delete rc web --dry-run=server
show kubectl create namespace default
show kubectl create namespace Bad
sim settle
show kubectl get rc --show-labels
