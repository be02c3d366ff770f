lesson: 1
id: what-the-users-saw
title: {en: What the users saw, zh: 用户看到了什么, ko: 사용자가 본 것}
steps:
  - panels: [controller, cluster]
    follow: deployment-controller
    setup: |
      kubectl apply -f shop.yaml
      sim settle
      sim load shop 30
    predict:
      question:
        en: A [Service](#service) shares 30 requests a second among three [pods](#pod), one on each [node](#node). A node loses power, and its pod will be replaced in six minutes. What do the users see?
        zh: 一个 [Service](#service) 把每秒 30 个请求分给三个 [Pod](#pod)，每个[节点](#node)上一个。一个节点断电了，它的 Pod 要六分钟后才会被替换。用户会看到什么？
        ko: "[Service](#service)가 초당 30건의 요청을 [노드](#node)마다 하나씩 있는 [파드](#pod) 세 개에 나눕니다. 노드 하나의 전원이 나가고, 그 파드는 6분 뒤에야 교체됩니다. 사용자는 무엇을 겪을까요?"
      choices:
        - text: {en: "Nothing: two pods take over", zh: 毫无察觉：另外两个 Pod 接手, ko: "아무 일 없음: 두 파드가 넘겨받음"}
          value: 0
        - text: {en: A third fail for about a minute, zh: 三分之一失败，持续约一分钟, ko: 약 1분간 3분의 1이 실패}
          value: 540
          atLeast: 300
          atMost: 900
        - text: {en: A third fail for six minutes, zh: 三分之一失败，持续六分钟, ko: 6분간 3분의 1이 실패}
          value: 3600
          atLeast: 3000
      answer: 540
      failed: requests
    say:
      en: Switch off `node-2` with the power button beside its name, then press **Play**. Watch the requests, and the countdown in its column.
      zh: 用 `node-2` 名字旁的电源按钮关闭它，然后按**播放**。留意请求，以及这一列的倒计时。
      ko: 이름 옆의 전원 버튼으로 `node-2`를 끈 뒤 **재생**을 누르세요. 요청과 그 열의 카운트다운을 지켜보세요.
    goals:
      - &noticed
        text: {en: The cluster has noticed that `node-2` is silent, zh: 集群已发现 `node-2` 失联, ko: 클러스터가 `node-2`의 응답이 끊긴 것을 알아챔}
        get: node node-2 -o 'jsonpath={.status.conditions[?(@.type=="Ready")].status}'
        is: Unknown
      - &two
        text: {en: Only two pods get traffic, zh: 只有两个 Pod 接收流量, ko: 파드 두 개만 트래픽을 받음}
        pods: app=shop
        behind: shop
        is: 2
    hints:
      - &skip
        en: "**Skip wait** jumps to the end of a countdown. The requests on the way are still counted."
        zh: 按**跳过等待**可以直接跳到倒计时结束，其间的请求照样计数。
        ko: "**대기 건너뛰기**를 누르면 카운트다운 끝으로 갑니다. 그사이의 요청도 집계됩니다."
    solution: &kill |
      sim node kill node-2 --power
      sim run 20s
      kubectl wait node/node-2 --for=condition=Ready=Unknown --timeout=10m
      sim settle
    values:
      failed: {failed: requests}
    why:
      en: "{failed} requests failed. A Service does not test its pods. It trusts what the API says, and that was still [Ready](#ready). After about 50 s of silence, the node [controller](#controller) marked the node and its pod not Ready. Only then did the Service leave the pod out."
      zh: "{failed} 个请求失败了。Service 不会检测自己的 Pod，它相信 API 里的记录，而那里仍然写着[就绪](#ready)。失联约 50 秒后，节点[控制器](#controller)才把节点和它的 Pod 标记为未就绪。直到这时，Service 才绕开这个 Pod。"
      ko: 요청 {failed}건이 실패했습니다. Service는 파드를 검사하지 않고 API의 기록을 믿는데, 거기에는 여전히 [준비](#ready) 상태로 적혀 있었습니다. 약 50초간 응답이 없자 노드 [컨트롤러](#controller)가 노드와 그 파드를 준비되지 않음으로 표시했습니다. Service는 그제야 그 파드를 뺐습니다.

  - panels: [cluster, terminal]
    follow: deployment-controller
    setup: |
      sim settle
      clear
    predict:
      question:
        en: The replacement pod is still about five minutes away. How many more requests fail before it is Ready?
        zh: 替代的 Pod 还要大约五分钟才会出现。在它就绪之前，还会有多少请求失败？
        ko: 대체 파드가 생기려면 아직 5분쯤 남았습니다. 그 파드가 준비될 때까지 요청은 얼마나 더 실패할까요?
      choices:
        - text: {en: None, zh: 一个也没有, ko: 하나도 없음}
          value: 0
        - text: {en: "A few, at the changeover", zh: 交接时会有几个, ko: 교체되는 순간에 몇 건}
          value: 10
          atLeast: 1
          atMost: 999
        - text: {en: A third of them, zh: 三分之一, ko: 3분의 1}
          value: 3000
          atLeast: 1000
      answer: 0
      failed: requests
    say:
      en: |
        See how hard the survivors work. Then press **Play** and **Skip wait**, and look again.

        ```sh
        kubectl top pods
        ```
      zh: |
        看看幸存的 Pod 有多忙。然后按**播放**和**跳过等待**，再看一次。

        ```sh
        kubectl top pods
        ```
      ko: |
        남은 파드가 얼마나 바쁜지 보세요. 그런 다음 **재생**과 **대기 건너뛰기**를 누르고 다시 확인하세요.

        ```sh
        kubectl top pods
        ```
    goals:
      - text: {en: You have looked at the pods' CPU, zh: 你已查看 Pod 的 CPU 用量, ko: 파드의 CPU 사용량을 확인함}
        printed: CPU(cores)
        atLeast: 1
      - text: {en: A pod has been evicted, zh: 一个 Pod 已被驱逐, ko: 파드 하나가 축출됨}
        happened: evicted
        atLeast: 1
      - text: {en: Three pods get traffic, zh: 三个 Pod 接收流量, ko: 파드 세 개가 트래픽을 받음}
        pods: app=shop
        behind: shop
        is: 3
    hints:
      - en: Leave `node-2` off, and do not delete its pod yourself.
        zh: 让 `node-2` 保持关闭，也不要自己删除它的 Pod。
        ko: "`node-2`는 꺼 둔 채로 두고, 그 파드를 직접 삭제하지 마세요."
    solution: |
      kubectl top pods
      kubectl wait deployment/shop --for=jsonpath={.status.readyReplicas}=3 --timeout=10m
      sim settle
      kubectl top pods
    why:
      en: The errors ended with NotReady. What came back after the [eviction](#eviction) was capacity. For five minutes, two pods took 15 requests a second each instead of 10. Pods here never overload, but real ones do, so run enough of them to spare one.
      zh: 节点变为 NotReady 时，错误就结束了。[驱逐](#eviction)之后恢复的是容量。这五分钟里，两个 Pod 每秒各处理 15 个请求，而不是 10 个。这里的 Pod 不会过载，真实的却会，所以副本要多到少一个也撑得住。
      ko: 오류는 NotReady가 되면서 끝났습니다. [축출](#eviction) 뒤에 돌아온 것은 처리 용량입니다. 5분 동안 두 파드는 초당 10건이 아니라 15건씩 받았습니다. 여기서는 파드에 과부하가 걸리지 않지만 실제로는 걸리므로, 하나쯤 없어도 될 만큼 실행하세요.

  - panels: [cluster]
    setup: |
      sim load shop 0
      kubectl delete deployment,rs,pods,nodes --all --force
      sim node add node-1 node-2 node-3
      kubectl apply -f shop.yaml
      kubectl patch deployment shop -p '{"spec":{"template":{"spec":{"containers":[{"name":"shop","readinessProbe":{"httpGet":{"port":80},"periodSeconds":1,"failureThreshold":1}}]}}}}'
      sim run 5s
      sim load shop 30
    predict:
      question:
        en: Again, with a strict [`readinessProbe`](#probe). It runs every second, and one failure is enough. How long do requests fail now?
        zh: 再来一次，这次带上严格的 [`readinessProbe`](#probe)：每秒探测一次，失败一次就算数。现在请求会失败多久？
        ko: 이번에는 엄격한 [`readinessProbe`](#probe)를 달고 다시 합니다. 1초마다 검사하고, 한 번만 실패해도 준비되지 않은 것으로 봅니다. 이제 요청은 얼마 동안 실패할까요?
      choices:
        - text: {en: About a second, zh: 大约一秒, ko: 약 1초}
          value: 10
          atMost: 49
        - text: {en: About ten seconds, zh: 大约十秒, ko: 약 10초}
          value: 100
          atLeast: 50
          atMost: 299
        - text: {en: As long as before, zh: 和刚才一样久, ko: 아까와 같음}
          value: 540
          atLeast: 300
          atMost: 900
      answer: 540
      failed: requests
    say:
      en: Switch off `node-2`, then press **Play**. Who is there to run the probe?
      zh: 关闭 `node-2`，然后按**播放**。还有谁来执行探测呢？
      ko: "`node-2`를 끈 뒤 **재생**을 누르세요. 프로브는 누가 실행할까요?"
    goals: [*noticed, *two]
    hints: [*skip]
    solution: *kill
    values:
      failed: {failed: requests}
    why:
      en: "{failed} failed. Probes are run by the [kubelet](#kubelet) on the pod's own node, and it lost power too. Nobody was left to report a failure. To hide that minute from users, a client or a proxy has to time out and try another pod."
      zh: "{failed} 个请求失败了。探测由 Pod 所在节点上的 [kubelet](#kubelet) 执行，而它也断电了，没有谁能报告失败。要让用户察觉不到这一分钟，得靠客户端或代理在超时后改试另一个 Pod。"
      ko: "{failed}건이 실패했습니다. 프로브는 파드가 있는 노드의 [kubelet](#kubelet)이 실행하는데, 그 kubelet도 전원이 나갔습니다. 실패를 보고할 주체가 없었습니다. 이 1분을 사용자에게 감추려면 클라이언트나 프록시가 타임아웃 뒤에 다른 파드로 재시도해야 합니다."

  - panels: [controller, cluster]
    follow: deployment-controller
    setup: |
      sim load shop 0
      kubectl delete deployment,rs,pods,nodes --all --force
      sim node add node-1 node-2 node-3
      sed 's/replicas: 3/replicas: 1/' shop.yaml | kubectl apply -f -
      sim settle
      sim load shop 30
    predict:
      question:
        en: To save money, the shop runs one [replica](#replica). Its node loses power, and two empty nodes stand by. How long is the shop down?
        zh: 为了省钱，商店只运行一个[副本](#replica)。它所在的节点断电了，旁边还有两个空闲节点。商店会停摆多久？
        ko: 비용을 아끼려고 가게를 [레플리카](#replica) 하나로 운영합니다. 그 노드의 전원이 나가고, 빈 노드 두 개가 대기 중입니다. 가게는 얼마 동안 멈출까요?
      choices:
        - text: {en: About a minute, zh: 大约一分钟, ko: 약 1분}
          value: 1650
          atLeast: 900
          atMost: 3600
        - text: {en: About six minutes, zh: 大约六分钟, ko: 약 6분}
          value: 10650
          atLeast: 9000
          atMost: 13000
        - text: {en: Until the node is back, zh: 直到节点恢复, ko: 노드가 돌아올 때까지}
          value: ever
      answer: 10650
      failed: requests
    say:
      en: Switch off `node-1`. Press **Play**, and **Skip wait** at each countdown.
      zh: 关闭 `node-1`。按**播放**，每次出现倒计时就按**跳过等待**。
      ko: "`node-1`을 끄세요. **재생**을 누르고, 카운트다운이 나올 때마다 **대기 건너뛰기**를 누르세요."
    goals:
      - text: {en: A pod has been evicted, zh: 一个 Pod 已被驱逐, ko: 파드 하나가 축출됨}
        happened: evicted
        atLeast: 1
      - text: {en: One pod gets traffic, zh: 一个 Pod 接收流量, ko: 파드 하나가 트래픽을 받음}
        pods: app=shop
        behind: shop
        is: 1
    hints:
      - en: There are two waits. Leave the other nodes on.
        zh: 一共要等两次。其他节点保持开启。
        ko: 대기는 두 번 있습니다. 다른 노드는 켜 두세요.
    solution: |
      sim node kill node-1 --power
      kubectl wait node/node-1 --for=condition=Ready=Unknown --timeout=10m
      sim settle
      kubectl wait deployment/shop --for=jsonpath={.status.readyReplicas}=1 --timeout=10m
      sim settle
    values:
      failed: {failed: requests}
    why:
      en: "{failed} requests failed. They went first to a dead pod, and then had no pod to go to. Kubernetes healed the shop, but healing takes minutes. What keeps users served meanwhile is a replica that is already running on another node."
      zh: "{failed} 个请求失败了。它们先是被发往一个死掉的 Pod，后来干脆没有 Pod 可去。Kubernetes 修复了商店，但修复要花好几分钟。这期间能继续服务用户的，只有早已在另一个节点上运行的副本。"
      ko: 요청 {failed}건이 실패했습니다. 처음에는 죽은 파드로 갔고, 그다음에는 갈 파드가 없었습니다. 쿠버네티스는 가게를 복구했지만 복구에는 몇 분이 걸립니다. 그동안 사용자를 받아 주는 것은 다른 노드에서 이미 실행 중인 레플리카입니다.
