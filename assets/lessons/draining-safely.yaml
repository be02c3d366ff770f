lesson: 1
id: draining-safely
title: {en: Draining safely, zh: 安全地腾空节点, ko: 안전하게 드레인하기}
files:
  app.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
            - name: shop
              image: shop:slow
              readinessProbe:
                httpGet: {port: 80}
                periodSeconds: 2
  pdb.yaml: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: shop
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app: shop
  apart.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 3
      # No node is free for a fourth
      # pod, so an old one goes first.
      strategy:
        rollingUpdate:
          maxSurge: 0
          maxUnavailable: 1
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: {app: shop}
          containers:
            - name: shop
              image: shop:slow
              readinessProbe:
                httpGet: {port: 80}
                periodSeconds: 2
steps:
  - panels: [cluster]
    follow: deployment-controller
    setup: |
      kubectl cordon node-2 node-3
      kubectl apply -f app.yaml
      kubectl expose deployment shop --port=80
      sim run 25s
      kubectl uncordon node-2 node-3
      sim load shop 10
      sim run 3s
    predict:
      question:
        en: All three [pods](#pod) of `shop` are on `node-1`, and a new one takes 20 s to start. You [drain](#drain) that [node](#node), which empties it for maintenance. What do the users see?
        zh: "`shop` 的三个 [Pod](#pod) 都在 `node-1` 上，新 Pod 启动需要 20 秒。为了维护，你要[腾空](#drain)这个[节点](#node)，也就是让上面的 Pod 全部离开。用户会看到什么？"
        ko: "`shop`의 [파드](#pod) 세 개가 모두 `node-1`에 있고, 새 파드는 시작하는 데 20초가 걸립니다. 점검을 위해 이 [노드](#node)를 비우는 [드레인](#drain)을 합니다. 사용자는 무엇을 보게 될까요?"
      choices:
        - text: {en: "Nothing: new pods start first", zh: 毫无察觉：新 Pod 会先启动, ko: "이상 없음: 새 파드가 먼저 뜹니다"}
          value: 0
        - text: {en: Errors for a second or two, zh: 一两秒的错误, ko: 1~2초 동안의 오류}
          value: 10
          atLeast: 1
          atMost: 99
        - text: {en: Errors for about 20 seconds, zh: 大约 20 秒的错误, ko: 약 20초 동안의 오류}
          value: 200
          atLeast: 100
      answer: 200
      failed: requests
    say:
      en: Click the name `node-1` and press **Drain**. Then press **Play**, and watch the requests on the [Service](#service)'s bar.
      zh: 点击 `node-1` 的名字，按**腾空**。然后按**播放**，留意 [Service](#service) 横条上的请求。
      ko: "`node-1`의 이름을 클릭하고 **드레인**을 누르세요. 그런 다음 **재생**을 누르고 [서비스](#service) 막대의 요청을 지켜보세요."
    goals:
      - &empty
        text: {en: "`node-1` has no pods", zh: "`node-1` 上没有 Pod", ko: "`node-1`에 파드가 없음"}
        count: pods --field-selector=spec.nodeName=node-1
        is: 0
      - &three
        text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=shop
        is: 3
    hints:
      - en: "**Drain** is in the node's details. The power button is something else."
        zh: "**腾空**在节点的详情里，不是那个电源按钮。"
        ko: "**드레인**은 노드의 상세 정보에 있습니다. 전원 버튼과는 다릅니다."
    solution: |
      kubectl drain node-1 --ignore-daemonsets
      sim run 25s
    given:
      - &cordoned
        text: {en: "`node-1` is cordoned", zh: "`node-1` 已停止调度", ko: "`node-1`의 스케줄이 차단됨"}
        get: node node-1 -o jsonpath={.spec.unschedulable}
        is: "true"
    values:
      failed: {failed: requests}
    why:
      en: "{failed} requests failed. A drain cordons the node, which closes it to new pods, and [evicts](#eviction) all of its pods at once. Only then does the ReplicaSet make replacements. This is no [rollout](#rollout), so the Deployment's care in replacing pods does not apply."
      zh: "{failed} 个请求失败了。腾空先让节点停止调度，不再接收新 Pod，再一次性[驱逐](#eviction)上面所有的 Pod。之后 ReplicaSet 才创建替代者。这不是[上线](#rollout)，Deployment 逐个替换 Pod 的那份谨慎在这里用不上。"
      ko: "요청 {failed}건이 실패했습니다. 드레인은 새 파드가 오지 못하게 노드의 스케줄을 차단하고, 그 위의 파드를 한꺼번에 [축출](#eviction)합니다. ReplicaSet은 그제야 대체 파드를 만듭니다. [롤아웃](#rollout)이 아니므로 Deployment의 조심스러운 교체 방식은 적용되지 않습니다."

  - panels: [editor, cluster, terminal]
    open: pdb.yaml
    follow: deployment-controller
    setup: |
      sim load shop 0
      kubectl delete deployment,pdb --all
      kubectl uncordon node-1
      kubectl cordon node-2 node-3
      kubectl apply -f app.yaml
      sim run 25s
      kubectl uncordon node-2 node-3
      sim load shop 10
      sim run 3s
      clear
    predict:
      question:
        en: The pods are on `node-1` again. This time you first apply a [disruption budget](#budget), which lets only one be unavailable. What does the drain do?
        zh: Pod 又都在 `node-1` 上了。这一次你先应用一个[干扰预算](#budget)，它最多允许一个 Pod 不可用。腾空会怎样？
        ko: 파드가 다시 `node-1`에 모여 있습니다. 이번에는 파드 하나만 사용 불가 상태가 되도록 허용하는 [중단 예산](#budget)을 먼저 적용합니다. 드레인은 어떻게 될까요?
      choices:
        - text: {en: It evicts one pod and gives up, zh: 驱逐一个 Pod 后放弃, ko: 하나를 축출하고 포기합니다}
          value: gives up
        - text: {en: It is refused and keeps asking, zh: 被拒绝，然后不断重试, ko: 거부당해도 계속 요청합니다}
          value: 1
          atLeast: 1
        - text: {en: It evicts all three as before, zh: 和之前一样，三个一起驱逐, ko: 아까처럼 셋 다 축출합니다}
          value: 0
      answer: 1
      printed: would violate the pod's disruption budget
    say:
      en: Press **Apply**, then **Drain** `node-1` again. Read the terminal as the pods leave, and press **Play** for the last one.
      zh: 按**应用**，然后再次**腾空** `node-1`。Pod 离开时留意终端的输出，最后按**播放**等最后一个就绪。
      ko: "**적용**을 누른 뒤 `node-1`을 다시 **드레인**하세요. 파드가 떠나는 동안 터미널을 읽고, 마지막 파드는 **재생**을 눌러 기다리세요."
    goals:
      - *empty
      - *three
      - &unfailing
        text: {en: No request fails, zh: 没有请求失败, ko: 실패하는 요청이 없음}
        failed: requests
        atLeast: 1
        holds: never
    hints:
      - en: Apply the budget first. Then click the name `node-1` to find **Drain**.
        zh: 先应用预算，再点击 `node-1` 的名字，找到**腾空**。
        ko: 예산을 먼저 적용하세요. 그런 다음 `node-1`의 이름을 클릭하면 **드레인**이 있습니다.
    solution: |
      kubectl apply -f pdb.yaml
      kubectl drain node-1 --ignore-daemonsets
      sim run 25s
    why:
      en: An eviction is a request. The [API server](#api-server) refuses any that would break the budget, and the drain asks again every 5 s. So each pod left only when the other two were [Ready](#ready). The drain was slower, and no request failed.
      zh: 驱逐是一种申请。凡是会超出预算的，[API 服务器](#api-server)都会拒绝，而腾空命令每 5 秒再申请一次。所以每个 Pod 都要等另外两个[就绪](#ready)才能离开。腾空变慢了，但没有一个请求失败。
      ko: 축출은 허락을 구하는 일입니다. 예산을 깨는 축출은 [API 서버](#api-server)가 거부하고, 드레인은 5초마다 다시 묻습니다. 그래서 각 파드는 나머지 둘이 [준비](#ready)되었을 때만 떠났습니다. 드레인은 느려졌지만 실패한 요청은 없습니다.

  - panels: [controller, cluster]
    follow: deployment-controller
    setup: |
      sim load shop 0
      kubectl delete deployment,pdb --all
      kubectl uncordon node-1
      kubectl cordon node-2 node-3
      kubectl apply -f app.yaml -f pdb.yaml
      sim run 25s
      kubectl uncordon node-2 node-3
      sim load shop 10
      sim run 3s
    predict:
      question:
        en: The pods are on `node-1` once more, and the budget is in place. Now that node loses power. How many pods are Ready a minute later?
        zh: Pod 再一次都在 `node-1` 上，预算也还在。现在这个节点断电了。一分钟后有几个 Pod 就绪？
        ko: 파드가 또다시 `node-1`에 모여 있고 예산도 그대로입니다. 이제 그 노드의 전원이 나갑니다. 1분 뒤 준비된 파드는 몇 개일까요?
      choices:
        - text: {en: None, zh: 0 个, ko: 0개}
          value: 0
        - text: {en: "2: the budget sees to that", zh: 2 个：有预算保着, ko: "2개: 예산이 지켜 줍니다"}
          value: 2
        - text: {en: 3 on other nodes, zh: 3 个，在其他节点上, ko: 다른 노드에 3개}
          value: 3
      answer: 0
      ready: app=shop
    say:
      en: |
        Switch off `node-1` with the power button beside its name. Then let a minute pass.

        ```sh
        sim run 1m
        ```
      zh: |
        用 `node-1` 名字旁的电源按钮关闭它，然后让时间过去一分钟。

        ```sh
        sim run 1m
        ```
      ko: |
        이름 옆의 전원 버튼으로 `node-1`을 끄세요. 그런 다음 1분을 흘려보내세요.

        ```sh
        sim run 1m
        ```
    goals:
      - text: {en: "`node-1` has gone silent", zh: "`node-1` 已失联", ko: "`node-1`의 응답이 없음"}
        get: node node-1 -o 'jsonpath={.status.conditions[?(@.type=="Ready")].status}'
        is: Unknown
      - text: {en: A minute has passed since, zh: 此后已过去一分钟, ko: 그 뒤로 1분이 지남}
        waited: seconds
        atLeast: 60
    hints:
      - en: The node's details also have **Switch off**. Do that before you run the command.
        zh: 节点的详情里也有**关机**。先关机，再运行命令。
        ko: 노드의 상세 정보에도 **끄기**가 있습니다. 먼저 끈 뒤에 명령을 실행하세요.
    solution: |
      sim node kill node-1 --power
      sim run 1m
    given:
      - text: {en: The budget is in place, zh: 预算仍然存在, ko: 예산이 있음}
        count: pdb
        atLeast: 1
    why:
      en: A budget can only say no to those who ask. A power cut does not ask, and nor does `kubectl delete pod`. The shop stays down until its pods are [replaced](#lesson=a-node-dies), about six minutes after the cut. Three replicas on one node fail as one.
      zh: 预算只能拒绝前来申请的一方。断电不会申请，`kubectl delete pod` 也不会。要到断电约六分钟后 Pod [被替换](#lesson=a-node-dies)，`shop` 才会恢复。三个副本挤在一个节点上，就会一起倒下。
      ko: 예산은 묻는 쪽에만 안 된다고 할 수 있습니다. 정전은 묻지 않고, `kubectl delete pod`도 묻지 않습니다. 정전 약 6분 뒤 파드가 [교체](#lesson=a-node-dies)될 때까지 `shop`은 멈춰 있습니다. 한 노드에 모인 레플리카 셋은 한꺼번에 쓰러집니다.

  - panels: [cluster]
    follow: deployment-controller
    setup: |
      sim node revive node-1
      sim load shop 0
      kubectl delete deployment,pdb --all
      kubectl apply -f apart.yaml -f pdb.yaml
      sim run 40s
      sim load shop 10
      sim run 3s
    predict:
      question:
        en: Now the [template](#template) has an anti-affinity rule, which keeps the pods apart. There is one on each node. You drain `node-1`. Where does its pod's replacement go?
        zh: 现在[模板](#template)里有一条反亲和性规则，让这些 Pod 彼此分开，每个节点上各有一个。你腾空 `node-1`。它上面那个 Pod 的替代者会去哪里？
        ko: 이제 [템플릿](#template)에 파드를 서로 떼어 놓는 안티-어피니티 규칙이 있어, 노드마다 파드가 하나씩 있습니다. `node-1`을 드레인하면 그 파드의 대체 파드는 어디로 갈까요?
      choices:
        - text: {en: Beside one of the other two, zh: 和另外两个之一挤在一起, ko: 나머지 둘 중 하나의 옆으로}
          value: 0
        - text: {en: "Nowhere: it waits", zh: 哪儿也不去，只能等着, ko: 갈 곳이 없어 기다립니다}
          value: 1
        - text: {en: Back on `node-1`, zh: 回到 `node-1`, ko: 다시 `node-1`로}
          value: back
      answer: 1
      count: pods --field-selector=status.phase=Pending,spec.nodeName=
    say:
      en: The rule, `podAntiAffinity`, requires that no two `shop` pods share a node. **Drain** `node-1`, and look for the new pod.
      zh: 这条 `podAntiAffinity` 规则要求任何两个 `shop` Pod 都不在同一个节点上。**腾空** `node-1`，找一找新的 Pod。
      ko: 이 `podAntiAffinity` 규칙은 `shop` 파드 둘이 한 노드에 있지 못하게 합니다. `node-1`을 **드레인**하고 새 파드를 찾아보세요.
    goals:
      - *empty
      - *cordoned
      - *unfailing
    hints:
      - en: Click the name `node-1` to find **Drain**.
        zh: 点击 `node-1` 的名字，找到**腾空**。
        ko: "`node-1`의 이름을 클릭하면 **드레인**이 있습니다."
    solution: |
      kubectl drain node-1 --ignore-daemonsets
      sim run 5s
    given:
      - text: {en: Two pods are Ready, zh: 两个 Pod 已就绪, ko: 파드 두 개가 준비됨}
        ready: app=shop
        is: 2
    why:
      en: Losing a node, planned or not, now costs one pod. By default the [scheduler](#scheduler) only prefers to spread pods. This rule insists, so the new one stays [Pending](#pending) until you uncordon `node-1` or add a node. Until it is Ready, the budget holds up the next drain.
      zh: 现在失去一个节点，不管是否在计划内，都只损失一个 Pod。默认情况下，[调度器](#scheduler)只是尽量把 Pod 分散开。这条规则却是硬性的，所以新 Pod 会一直 [Pending](#pending)，直到你让 `node-1` 恢复调度或添加节点。在它就绪之前，预算会挡住下一次腾空。
      ko: 이제 계획했든 아니든 노드 하나를 잃으면 파드 하나만 잃습니다. 기본적으로 [스케줄러](#scheduler)는 파드를 되도록 흩어 놓을 뿐입니다. 이 규칙은 필수 조건이므로 `node-1`의 차단을 풀거나 노드를 추가할 때까지 새 파드는 [Pending](#pending)입니다. 그 파드가 준비될 때까지 예산이 다음 드레인을 막습니다.
