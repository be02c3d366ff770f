# Old ReplicaSets beyond revisionHistoryLimit are deleted, and their revisions with them.
{ deployment web 1; echo '  revisionHistoryLimit: 1'; } | show kubectl create -f -
sim settle
show kubectl rollout undo deployment/web
for version in v2 v3 v4; do
  show kubectl set image deployment/web main=web:$version
  sim settle
done
show kubectl rollout history deployment/web
show kubectl rollout history deployment/web --revision=3
show kubectl rollout undo deployment/web --to-revision=4
show kubectl rollout resume deployment/web
echo "ReplicaSets: $(count rs)"
