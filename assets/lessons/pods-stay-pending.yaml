lesson: 1
id: pods-stay-pending
title: {en: Pods stay Pending, zh: Pod 一直 Pending, ko: Pending에 머무는 파드}
files:
  report.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: report
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: report
      template:
        metadata:
          labels:
            app: report
        spec:
          nodeSelector:
            disk: ssd
          containers:
            - name: report
              image: report:v1
              resources:
                requests:
                  cpu: "1"
steps:
  - panels: [cluster, editor, terminal]
    open: report.yaml
    setup: |
      kubectl label nodes node-1 node-2 disk=ssd
      kubectl label node node-3 disk=hdd
      kubectl taint node node-1 dedicated=db:NoSchedule
      kubectl cordon node-3
      kubectl apply -f - <<'EOF'
      apiVersion: v1
      kind: Pod
      metadata:
        name: db
        labels: {app: db}
      spec:
        nodeSelector: {disk: ssd, kubernetes.io/hostname: node-1}
        tolerations: [{key: dedicated, value: db, effect: NoSchedule}]
        containers: [{name: db, image: redis}]
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 2
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: web:v1
                resources:
                  requests: {cpu: 1200m}
      EOF
      sim run 1m
      kubectl uncordon node-3
      kubectl cordon node-2
      kubectl annotate node node-2 note='the kernel update is called off'
      kubectl apply -f report.yaml
      sim run 1m
    say:
      en: My three `report` [pods](#pod) stay [Pending](#pending), though the cluster is mostly idle. Each really does need a whole CPU and an SSD, and `node-1` belongs to the database. Can you get them running?
      zh: 集群大半都闲着，我的三个 `report` [Pod](#pod) 却一直是 [Pending](#pending)。每个确实都需要一整个 CPU 和 SSD，而 `node-1` 是数据库专用的。你能让它们跑起来吗？
      ko: 클러스터는 거의 놀고 있는데 `report` [파드](#pod) 세 개가 계속 [Pending](#pending)이에요. 파드마다 CPU 하나와 SSD가 정말로 필요하고, `node-1`은 데이터베이스 전용이에요. 실행되게 해 줄래요?
    goals:
      - text: {en: Three `report` pods are Ready, zh: 三个 `report` Pod 已就绪, ko: "`report` 파드 세 개가 준비됨"}
        ready: app=report
        atLeast: 3
      - text:
          en: Each of the three still asks for a whole CPU and an SSD, which `node-3` lacks
          zh: 这三个 Pod 每个仍要求一整个 CPU 和 SSD（`node-3` 没有 SSD）
          ko: 세 파드가 각각 여전히 CPU 하나와 SSD를 요구함(`node-3`에는 SSD가 없음)
        all:
          - {pods: app=report, is: 3}
          - get: pods -l app=report -o jsonpath={.items[*].spec.containers[0].resources.requests.cpu}
            is: 1 1 1
          - any:
              - get: deployment report -o jsonpath={.spec.template.spec.nodeSelector.disk}
                is: ssd
              - get: deployment report -o jsonpath={.spec.template.spec.affinity.nodeAffinity}
                contains: ssd
          - count: pods -l app=report --field-selector=spec.nodeName=node-3
            is: 0
      - text: {en: Two `web` pods are Ready, zh: 两个 `web` Pod 已就绪, ko: "`web` 파드 두 개가 준비됨"}
        ready: app=web
        atLeast: 2
      - text:
          en: "`node-1` runs `db` and nothing else"
          zh: "`node-1` 上只运行 `db`"
          ko: "`node-1`에서는 `db`만 실행됨"
        get: pods -A --field-selector=spec.nodeName=node-1 -o jsonpath={.items[*].metadata.name}
        is: db
        holds: always
    hints:
      - en: The [scheduler](#scheduler) gives a reason for each [node](#node). Read the Events in `kubectl describe pods -l app=report`.
        zh: "[调度器](#scheduler)对每个[节点](#node)都给出了理由。读一读 `kubectl describe pods -l app=report` 里的事件。"
        ko: "[스케줄러](#scheduler)는 [노드](#node)마다 이유를 알려 줍니다. `kubectl describe pods -l app=report`의 이벤트를 읽어 보세요."
      - en: Two of the three reasons are as they should be. `kubectl describe node node-2` shows why that one is closed, and what is already [requested](#request) there.
        zh: 三个理由中有两个是理所应当的。`kubectl describe node node-2` 能看出这个节点为何不接收 Pod，以及上面已被[请求](#request)了多少资源。
        ko: 세 이유 중 둘은 원래 그래야 하는 것입니다. `kubectl describe node node-2`를 보면 이 노드가 왜 닫혀 있고 이미 얼마나 [요청](#request)되었는지 알 수 있습니다.
      - en: "`node-2` was left cordoned, and `web` has requested 2.4 of its 4 CPUs. `web` needs no SSD, but a pod never moves until it is replaced."
        zh: "`node-2` 被设为不可调度后没有恢复，而且它的 4 个 CPU 已被 `web` 请求了 2.4 个。`web` 不需要 SSD，但 Pod 不被替换就不会换地方。"
        ko: "`node-2`는 cordon된 채 방치되었고, CPU 4개 중 2.4개를 `web`이 요청했습니다. `web`에는 SSD가 필요 없지만 파드는 교체되기 전에는 옮겨 가지 않습니다."
    solution: |
      kubectl get events --field-selector=reason=FailedScheduling | tail -1
      kubectl get nodes -L disk
      kubectl describe node node-2 | grep note
      kubectl uncordon node-2
      sim settle
      kubectl get events --field-selector=reason=FailedScheduling | tail -1
      kubectl get pods -o wide
      kubectl rollout restart deployment/web
      sim run 30s
    why:
      en: |
        Each node was out for its own reason: a [taint](#taint) on `node-1`, no SSD in `node-3`, and a forgotten cordon on `node-2`. Behind the cordon, `web` had [requested](#request) all but 1.6 CPUs.

        The [scheduler](#scheduler) counts requests, however idle the pods are. It reports only the first filter that a node fails, so read its Event again after each fix.
      zh: |
        每个节点落选各有原因：`node-1` 有[污点](#taint)，`node-3` 没有 SSD，`node-2` 被设为不可调度后忘了恢复。这背后还有一层：`web` 的[请求](#request)让 `node-2` 只剩 1.6 个 CPU。

        不管 Pod 多闲，[调度器](#scheduler)只看请求量。它只报告节点没通过的第一道过滤，所以每修一处都要重读它的事件。
      ko: |
        노드마다 탈락한 이유가 달랐습니다. `node-1`에는 [테인트](#taint)가 있고, `node-3`에는 SSD가 없고, `node-2`는 cordon된 채 잊혔습니다. 게다가 `web`의 [요청](#request) 때문에 `node-2`에는 CPU가 1.6개만 남아 있었습니다.

        [스케줄러](#scheduler)는 파드가 아무리 한가해도 요청량을 셉니다. 노드가 처음 걸린 필터만 알려 주므로 하나 고칠 때마다 이벤트를 다시 읽으세요.
