lesson: 1
id: the-namespace-that-stays
title: {en: The namespace that stays, zh: 删不掉的命名空间, ko: 사라지지 않는 네임스페이스}
files:
  staging.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: staging
  database.rhai: |
    // Rents a Disk for each Database.
    fn reconcile(req) {
      let db = get("Database", req.name);
      if db == () { return; }
      let mark = "example.com/return-disk";
      let name =
        `${req.namespace}-${req.name}`;
      let disk = get("Disk", name);

      if db.metadata.deletionTimestamp == () {
        db.add_finalizer(mark);
        db = update(db);
        if disk == () {
          create(#{
            apiVersion: "example.com/v1",
            kind: "Disk",
            metadata: #{name: name},
          });
        }
        report(db, "In use");
      } else if db.spec.keepDisk {
        report(db, "Kept: spec.keepDisk");
      } else {
        if disk != () { delete(disk); }
        db.remove_finalizer(mark);
        update(db);
      }
    }

    fn report(db, state) {
      db.status = #{state: state};
      update_status(db);
    }
steps:
  - panels: [cluster, editor, terminal]
    open: staging.yaml
    follow: namespace-controller
    setup: |
      kubectl apply -f - <<'EOF'
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: databases.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Database, plural: databases}
        versions:
          - name: v1
            served: true
            storage: true
            subresources: {status: {}}
            additionalPrinterColumns:
              - {name: State, type: string, jsonPath: .status.state}
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    default: {}
                    properties:
                      keepDisk:
                        type: boolean
                        default: false
                        description: While this is true, the operator does not return the Disk.
                  status:
                    type: object
                    properties:
                      state: {type: string}
      ---
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: disks.example.com}
      spec:
        group: example.com
        scope: Cluster
        names: {kind: Disk, plural: disks}
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema: {type: object, description: A disk that is rented by the hour.}
      EOF
      kubectl apply -f staging.yaml
      sim settle
      kubectl apply -f - <<'EOF'
      apiVersion: example.com/v1
      kind: Database
      metadata: {name: orders, namespace: default}
      ---
      apiVersion: example.com/v1
      kind: Database
      metadata: {name: orders, namespace: staging}
      ---
      apiVersion: example.com/v1
      kind: Database
      metadata: {name: users, namespace: staging}
      spec: {keepDisk: true}
      EOF
      kubectl create deployment shop --image=shop:v1 --replicas=2
      kubectl create deployment shop --image=shop:v2 -n staging
      sim operator load database.rhai --for=Database
      sim settle
      sim controller pause database-operator
      kubectl delete namespace staging --wait=false
      sim run 1m
    say:
      en: I deleted the [namespace](#namespace) `staging`, and it is still Terminating, though `kubectl get all` finds nothing in it. We need none of its data, and we are still paying for it. Can you get rid of it? Production is in `default`.
      zh: 我删除了[命名空间](#namespace) `staging`，可它一直是 Terminating，`kubectl get all` 在里面又什么都找不到。它的数据我们都不要了，却还在为它付钱。你能把它彻底清掉吗？生产环境在 `default` 里。
      ko: "`staging` [네임스페이스](#namespace)를 삭제했는데 아직도 Terminating이에요. `kubectl get all`로는 안에 아무것도 안 보여요. 데이터는 하나도 필요 없는데 요금은 계속 나가고 있어요. 없애 줄래요? 운영 환경은 `default`에 있어요."
    goals:
      - text: {en: The namespace `staging` is gone, zh: 命名空间 `staging` 已消失, ko: "`staging` 네임스페이스가 사라짐"}
        count: namespaces --field-selector=metadata.name=staging
        is: 0
      - text:
          en: Nothing that was rented for it is left in the cluster
          zh: 为它租用的东西在集群里一样不剩
          ko: 그것을 위해 빌린 것이 클러스터에 남아 있지 않음
        count: disks --field-selector=metadata.name!=default-orders
        is: 0
      - text: {en: Production loses nothing, zh: 生产环境毫发无损, ko: 운영 환경은 아무것도 잃지 않음}
        all:
          - {count: deployment shop -n default, is: 1}
          - {count: database orders -n default, is: 1}
          - {count: disk default-orders, is: 1}
          - get: database orders -n default -o jsonpath={.metadata.deletionTimestamp}
            is: ""
        holds: always
    hints:
      - en: "`get all` lists only a few kinds. The [conditions](#condition) in `kubectl describe namespace staging` say what is left."
        zh: "`get all` 只列出少数几种类别。`kubectl describe namespace staging` 里的[状况](#condition)会说明还剩下什么。"
        ko: "`get all`은 몇 가지 종류만 보여 줍니다. 무엇이 남았는지는 `kubectl describe namespace staging`의 [컨디션](#condition)에 나옵니다."
      - en: A [finalizer](#finalizer) stands for work that some [controller](#controller) has yet to do. See `kubectl get databases,disks -A`, and `sim controller list` for who should do it.
        zh: "[终结器](#finalizer)代表某个[控制器](#controller)还没做完的工作。看看 `kubectl get databases,disks -A`，再用 `sim controller list` 找出该由谁来做。"
        ko: "[파이널라이저](#finalizer)는 어떤 [컨트롤러](#controller)가 아직 하지 않은 일을 뜻합니다. `kubectl get databases,disks -A`를 보고, 누가 해야 하는지는 `sim controller list`에서 찾으세요."
      - en: "`database-operator` is switched off. Once it runs, it still keeps `users`, until its `spec.keepDisk` is false. If you strip a finalizer instead, deleting the Disk is up to you."
        zh: "`database-operator` 被关闭了。它恢复运行后仍会保留 `users`，直到其 `spec.keepDisk` 变为 false。如果你直接去掉终结器，Disk 就得由你自己删除。"
        ko: "`database-operator`가 꺼져 있습니다. 다시 켜도 `users`는 `spec.keepDisk`가 false가 될 때까지 남겨 둡니다. 파이널라이저를 직접 떼어 낸다면 Disk도 직접 삭제해야 합니다."
    solution: |
      kubectl describe namespace staging
      kubectl get databases,disks -A
      sim controller list | grep operator
      sim controller resume database-operator
      sim settle
      kubectl get databases -n staging
      kubectl patch database users -n staging --type=merge -p '{"spec":{"keepDisk":false}}'
      kubectl wait namespace/staging --for=delete --timeout=10m
    why:
      en: |
        A namespace waits for everything in it, and its [conditions](#condition) say what is left. Here two Databases each had a [finalizer](#finalizer). Their [operator](#operator) was switched off, and one was also set to keep its Disk.

        Stripping a finalizer ends the wait but skips the work. The rented Disks lived outside the namespace, so someone had to delete them.
      zh: |
        命名空间要等里面的一切都消失，它的[状况](#condition)会说明还剩什么。这里是两个 Database，各带一个[终结器](#finalizer)。它们的 [Operator](#operator) 被关闭了，其中一个还设置了保留 Disk。

        去掉终结器能结束等待，却跳过了该做的工作。租来的 Disk 在命名空间之外，总得有人去删除。
      ko: |
        네임스페이스는 안에 든 것이 모두 사라지기를 기다리며, 무엇이 남았는지는 [컨디션](#condition)에 나옵니다. 여기서는 [파이널라이저](#finalizer)가 붙은 Database 두 개였습니다. [오퍼레이터](#operator)는 꺼져 있었고 하나는 Disk를 남기도록 설정되어 있었습니다.

        파이널라이저를 떼면 기다림은 끝나지만 할 일은 건너뜁니다. 빌린 Disk는 네임스페이스 밖에 있어서 누군가는 삭제해야 했습니다.
