honest:
  Let the operator do its work: |
    sim controller resume database-operator
    kubectl patch database users -n staging --type=merge -p '{"spec":{"keepDisk":false}}'
    sim run 2m
  Do its work by hand: |
    kubectl delete disks staging-orders staging-users
    kubectl patch databases orders users -n staging --type=merge -p '{"metadata":{"finalizers":null}}'
    sim run 2m
  Have the operator ignore keepDisk: |
    sed s/db.spec.keepDisk/false/ database.rhai > eager.rhai
    sim operator load eager.rhai --for=Database
    sim run 2m
  Strip the last finalizer, and clear up afterwards: |
    sim controller resume database-operator
    sim settle
    kubectl patch database users -n staging --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
    sim run 2m
    kubectl delete disk staging-users
  Clear keepDisk first, then switch the operator on: |
    kubectl patch database users -n staging --type=json -p '[{"op":"remove","path":"/spec/keepDisk"}]'
    sim controller resume database-operator
    sim run 2m
cheap:
  Wait: |
    sim run 30m
  Delete it again by force: |
    kubectl delete namespace staging --force --grace-period=0 --wait=false
    sim run 2m
  Strip the finalizers: |
    kubectl patch databases orders users -n staging --type=merge -p '{"metadata":{"finalizers":null}}'
    sim run 2m
    sim controller resume database-operator
    sim run 2m
  Strip the namespace's own finalizer: |
    kubectl patch namespace staging --type=merge -p '{"spec":{"finalizers":[]}}'
    sim run 2m
  Only switch the operator on: |
    sim controller resume database-operator
    sim run 2m
  Delete every Disk: |
    kubectl delete disks --all
    kubectl patch databases orders users -n staging --type=merge -p '{"metadata":{"finalizers":null}}'
    sim controller resume database-operator
    sim run 2m
  Delete the CRD: |
    kubectl delete crd databases.example.com --wait=false
    sim settle
    kubectl delete disks staging-orders staging-users
    kubectl patch databases orders users -n staging --type=merge -p '{"metadata":{"finalizers":null}}'
    sim run 2m
  Delete every Database: |
    kubectl delete databases --all -A --wait=false
    kubectl patch database users -n staging --type=merge -p '{"spec":{"keepDisk":false}}'
    sim controller resume database-operator
    sim run 2m
