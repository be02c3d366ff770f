lesson: 1
id: statefulset-and-daemonset
title:
  en: StatefulSet and DaemonSet
  zh: StatefulSet 与 DaemonSet
  ko: StatefulSet과 DaemonSet
steps:
  - panels: [controller, cluster]
    setup: |
      kubectl apply -f daemonset.yaml
      sim settle
    follow: daemonset-controller
    predict:
      question:
        en: |
          The DaemonSet `logs` runs 3 [pods](#pod) on 3 [nodes](#node). You add a node and change nothing
          else. How many pods does it run then?
        zh: DaemonSet `logs` 在 3 个[节点](#node)上运行着 3 个 [Pod](#pod)。你添加一个节点，其他什么都不改。之后它会运行几个 Pod？
        ko: DaemonSet `logs`가 [노드](#node) 3개에서 [파드](#pod) 3개를 실행합니다. 노드 하나만 추가하고 다른 것은 바꾸지 않습니다. 그러면 파드는 몇 개가 될까요?
      choices: [3, 4, 6]
      answer: 4
      pods: app=logs
    say:
      en: Press **Add node**, then **Step** until nothing is left to do.
      zh: 按**添加节点**，然后按**单步**，直到无事可做。
      ko: "**노드 추가**를 누른 뒤, 할 일이 없을 때까지 **한 단계**를 누르세요."
    goals:
      - text: {en: There are at least four nodes, zh: 至少有四个节点, ko: 노드가 네 개 이상임}
        count: nodes
        atLeast: 4
      - text:
          en: At least four `logs` pods are Ready
          zh: 至少四个 `logs` Pod 已就绪
          ko: "`logs` 파드 네 개 이상이 준비됨"
        ready: app=logs
        atLeast: 4
    hints:
      - en: |
          Or by command:

          ```sh
          sim node add node-4
          ```
        zh: |
          也可以用命令：

          ```sh
          sim node add node-4
          ```
        ko: |
          명령으로도 할 수 있습니다.

          ```sh
          sim node add node-4
          ```
    solution: |
      sim node add node-4
      sim settle
    why:
      en: |
        A DaemonSet has no `replicas`. The loop is the same, but what it wants is one pod on every eligible
        node. That suits log collectors and network agents.
      zh: DaemonSet 没有 `replicas`。循环还是同一个，只是目标变成了每个符合条件的节点上各有一个 Pod。这很适合日志收集器和网络代理。
      ko: DaemonSet에는 `replicas`가 없습니다. 루프는 같지만, 원하는 것은 조건에 맞는 노드마다 파드 하나입니다. 로그 수집기나 네트워크 에이전트에 알맞습니다.

  - setup: |
      kubectl delete daemonset logs --ignore-not-found
      kubectl apply -f statefulset.yaml
      sim settle
    follow: statefulset-controller
    predict:
      question:
        en: A StatefulSet runs `db-0`, `db-1` and `db-2`. You delete `db-1`. What is its replacement called?
        zh: 一个 StatefulSet 运行着 `db-0`、`db-1` 和 `db-2`。你删除了 `db-1`。替代它的 Pod 叫什么？
        ko: StatefulSet이 `db-0`, `db-1`, `db-2`를 실행합니다. `db-1`을 삭제합니다. 대체 파드의 이름은 무엇일까요?
      choices:
        - text: "`db-1`"
          value: db-0 db-1 db-2
        - text: "`db-3`"
          value: db-0 db-2 db-3
        - text: {en: Something random, zh: 一个随机的名字, ko: 임의의 이름}
          value: random
      answer: db-0 db-1 db-2
      get: pods -l app=db -o jsonpath={.items[*].metadata.name}
    say:
      en: |
        Delete `db-1` with its ×, and press **Step** until it is replaced. Notice what the
        [controller](#controller) waits for first.
      zh: 点 × 删除 `db-1`，然后按**单步**，直到它被替换。留意[控制器](#controller)先等待了什么。
      ko: "×를 눌러 `db-1`을 삭제하고, 대체될 때까지 **한 단계**를 누르세요. [컨트롤러](#controller)가 먼저 무엇을 기다리는지 보세요."
    goals:
      - text:
          en: "`db-1` has been replaced, and is the youngest pod"
          zh: "`db-1` 已被替换，是最新的 Pod"
          ko: "`db-1`이 교체되어 가장 새 파드가 됨"
        get: pods -l app=db --sort-by=.metadata.creationTimestamp -o jsonpath={.items[-1:].metadata.name}
        is: db-1
      - text: {en: Three `db` pods are Ready, zh: 三个 `db` Pod 已就绪, ko: "`db` 파드 세 개가 준비됨"}
        ready: app=db
        is: 3
    hints:
      - en: |
          Or by command:

          ```sh
          kubectl delete pod db-1 --wait=false
          ```
        zh: |
          也可以用命令：

          ```sh
          kubectl delete pod db-1 --wait=false
          ```
        ko: |
          명령으로도 할 수 있습니다.

          ```sh
          kubectl delete pod db-1 --wait=false
          ```
    solution: |
      kubectl delete pod db-1 --wait=false
      sim settle
    why:
      en: |
        A ReplicaSet wants any three pods. A StatefulSet wants these three, because a DNS name and a disk can
        be tied to each number. It waited until the old `db-1` was gone: there must never be two.
      zh: ReplicaSet 要的是任意三个 Pod。StatefulSet 要的就是这三个，因为每个序号都可能绑定着 DNS 名称和磁盘。它一直等到旧的 `db-1` 消失才动手：绝不能同时存在两个。
      ko: ReplicaSet은 아무 파드나 세 개를 원합니다. StatefulSet은 바로 이 세 개를 원합니다. 번호마다 DNS 이름과 디스크가 묶일 수 있기 때문입니다. 그래서 옛 `db-1`이 사라질 때까지 기다렸습니다. 둘이 동시에 있어서는 안 됩니다.

  - setup: |
      kubectl scale statefulset db --replicas=3
      sim settle
    follow: statefulset-controller
    predict:
      question:
        en: |
          The node of `db-0` loses power, and about six minutes later the pod is [evicted](#eviction). Other
          nodes have room. What does the StatefulSet do?
        zh: "`db-0` 所在的节点断电了，大约六分钟后这个 Pod 被[驱逐](#eviction)。其他节点还有空位。StatefulSet 会怎么做？"
        ko: "`db-0`의 노드 전원이 꺼지고, 약 6분 뒤 파드가 [축출](#eviction)됩니다. 다른 노드에는 자리가 있습니다. StatefulSet은 어떻게 할까요?"
      choices:
        - text: {en: Starts `db-0` on another node, zh: 在另一个节点上启动 `db-0`, ko: 다른 노드에서 `db-0`을 시작함}
          value: 1
        - text: {en: Waits, zh: 继续等待, ko: 기다림}
          value: 0
      answer: 0
      happened: created
      by: statefulset-controller
    say:
      en: Press the power button at the head of the column that holds `db-0`. Press **Play**, and **Skip wait** whenever it appears.
      zh: 按下 `db-0` 所在那一列顶部的电源按钮。按**播放**，每当出现**跳过等待**就按它。
      ko: "`db-0`이 있는 열 맨 위의 전원 버튼을 누르세요. **재생**을 누르고, **대기 건너뛰기**가 나타날 때마다 누르세요."
    goals:
      - text:
          en: "`db-0` has been evicted"
          zh: "`db-0` 已被驱逐"
          ko: "`db-0`이 축출됨"
        get: pods --field-selector=metadata.name=db-0 -o 'jsonpath={.items[?(@.metadata.deletionTimestamp)].metadata.name}'
        is: db-0
      - text:
          en: The StatefulSet reports at most two pods as up to date
          zh: StatefulSet 报告的最新 Pod 不超过两个
          ko: StatefulSet이 최신 파드를 두 개 이하로 보고함
        get: statefulset db -o jsonpath={.status.updatedReplicas}
        atMost: 2
      - text:
          en: Its node has been silent for long enough
          zh: 它的节点已失联足够久
          ko: 그 노드가 충분히 오래 응답하지 않음
        happened: evicted
        atLeast: 1
    hints:
      - en: |
          There are two waits: under a minute until the node is NotReady, then five minutes until the
          eviction.
        zh: 要等两次：不到一分钟后节点变为 NotReady，再过五分钟才驱逐。
        ko: 두 번 기다립니다. 노드가 NotReady가 되기까지 1분 미만, 축출까지 다시 5분입니다.
    solution: |
      sim node kill $(kubectl get pod db-0 -o jsonpath={.spec.nodeName}) --power
      sim run 7m
    why:
      en: |
        `db-0` stays Terminating, because only its [kubelet](#kubelet) can confirm that it stopped. A silent
        node may just be cut off, with the database still writing. A ReplicaSet would replace the pod; a
        StatefulSet will not risk two.
      zh: "`db-0` 一直处于 Terminating，因为只有它的 [kubelet](#kubelet) 能确认它已停止。沉默的节点也许只是断了网，数据库可能还在写入。ReplicaSet 会替换这个 Pod，StatefulSet 却不肯冒同时存在两个的风险。"
      ko: "`db-0`은 Terminating으로 남습니다. 멈췄다는 것을 확인해 줄 수 있는 것은 그 [kubelet](#kubelet)뿐이기 때문입니다. 조용한 노드는 연결만 끊긴 채 데이터베이스가 계속 쓰고 있을 수도 있습니다. ReplicaSet이라면 대체하겠지만, StatefulSet은 둘이 될 위험을 감수하지 않습니다."

  - say:
      en: End the doubt, so that `db-0` can come back. Switch its node on again, then press **Play**.
      zh: 消除这个疑问，让 `db-0` 回来。重新打开它所在的节点，然后按**播放**。
      ko: "`db-0`이 돌아올 수 있도록 불확실함을 없애세요. 노드를 다시 켜고 **재생**을 누르세요."
    goals:
      - text: {en: Three `db` pods are Ready, zh: 三个 `db` Pod 已就绪, ko: "`db` 파드 세 개가 준비됨"}
        ready: app=db
        is: 3
    hints:
      - en: |
          If the machine is gone for good, delete its Node instead, and skip the wait.

          ```sh
          kubectl delete node $(kubectl get pod db-0 -o jsonpath={.spec.nodeName})
          ```
        zh: |
          如果这台机器再也回不来，就改为删除它的 Node，然后跳过等待。

          ```sh
          kubectl delete node $(kubectl get pod db-0 -o jsonpath={.spec.nodeName})
          ```
        ko: |
          머신이 영영 돌아오지 않는다면 대신 Node를 삭제하고 대기를 건너뛰세요.

          ```sh
          kubectl delete node $(kubectl get pod db-0 -o jsonpath={.spec.nodeName})
          ```
    solution: |
      sim node revive $(kubectl get pods -l app=db -o jsonpath='{.items[?(@.metadata.deletionTimestamp)].spec.nodeName}')
      sim settle
    why:
      en: |
        Once the old pod was gone from the API, its name was free. Either the kubelet vouches that it stopped,
        or you do, by deleting the Node or force-deleting the pod. Be sure first.
      zh: 旧 Pod 从 API 中消失后，它的名字就空出来了。要么由 kubelet 担保它已停止，要么由你通过删除 Node 或强制删除 Pod 来担保。动手前务必确认。
      ko: 옛 파드가 API에서 사라지자 그 이름을 쓸 수 있게 되었습니다. 멈췄다는 것은 kubelet이 보증하거나, Node 삭제 또는 파드 강제 삭제로 여러분이 보증합니다. 먼저 확실히 확인하세요.
