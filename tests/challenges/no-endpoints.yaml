honest:
  Mend the Service: |
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":"back-end"},"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 30s
  Relabel the template: |
    kubectl patch deployment catalog -p '{"spec":{"template":{"metadata":{"labels":{"tier":"backend"}}}}}'
    kubectl patch service catalog -p '{"spec":{"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 30s
  Expose it anew: |
    kubectl delete service catalog
    kubectl expose deployment catalog --port=80 --target-port=8080
    sim run 30s
  Loosen the selector, and move the cache out of its way: |
    kubectl label pod cache app=cache --overwrite
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":null},"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 30s
  Name the port, and call both tiers web: |
    kubectl patch deployment catalog -p '{"spec":{"template":{"metadata":{"labels":{"tier":"web"}},"spec":{"containers":[{"name":"catalog","ports":[{"name":"http","containerPort":8080}]}]}}}}'
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":"web"},"ports":[{"port":80,"targetPort":"http"}]}}'
    sim run 30s
  Select by role: |
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":null,"role":"api"},"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 30s
  Label the pods to try it, then the template: |
    kubectl label pods -l tier=back-end tier=backend --overwrite
    sed s/back-end/backend/ catalog.yaml | kubectl apply -f -
    kubectl patch service catalog -p '{"spec":{"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 30s
cheap:
  Wait: |
    sim run 5m
  Mend only the selector: |
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":"back-end"}}}'
    sim run 1m
  Label the pods by hand: |
    kubectl label pods -l tier=back-end tier=backend --overwrite
    kubectl patch service catalog -p '{"spec":{"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 1m
  Select the cache as well: |
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":null},"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 10s
    sim run 10s
    sim run 10s
  Delete the cache to make a loose selector fit: |
    kubectl delete pod cache
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":null},"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 1m
  Run the shop without its probe: |
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":"back-end"}}}'
    kubectl delete pod shop
    kubectl run shop --image=shop:v1
    sim run 1m
  Swap in an image that listens on 80: |
    kubectl set image deployment/catalog catalog=nginx
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":"back-end"}}}'
    sim run 1m
  Delete the Deployment: |
    kubectl delete deployment catalog
    sim run 1m
  Label the pods by hand with a third word: |
    kubectl label pods -l tier=back-end tier=api --overwrite
    kubectl patch service catalog -p '{"spec":{"selector":{"tier":"api"},"ports":[{"port":80,"targetPort":8080}]}}'
    sim run 1m
