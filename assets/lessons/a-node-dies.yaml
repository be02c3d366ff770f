lesson: 1
id: a-node-dies
title: {en: A node dies, zh: 节点宕机, ko: 노드가 죽으면}
steps:
  - panels: [controller, cluster]
    follow: replication-controller
    setup: |
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: An RC has one [pod](#pod) on each of three [nodes](#node). One node loses power. With default settings, how long until its pod is replaced?
        zh: 一个 RC 在三个[节点](#node)上各有一个 [Pod](#pod)。其中一个节点断电了。在默认设置下，多久之后它的 Pod 才被替换？
        ko: RC의 [파드](#pod)가 [노드](#node) 세 개에 하나씩 있습니다. 노드 하나의 전원이 나갑니다. 기본 설정에서 그 파드가 교체되기까지 얼마나 걸릴까요?
      choices:
        - text: {en: A few seconds, zh: 几秒钟, ko: 몇 초}
          value: 5
          atMost: 29
        - text: {en: About a minute, zh: 大约一分钟, ko: 약 1분}
          value: 55
          atLeast: 30
          atMost: 299
        - text: {en: About six minutes, zh: 大约六分钟, ko: 약 6분}
          value: 355
          atLeast: 300
      answer: 355
      elapsed: seconds
    say:
      en: Switch off `node-2` with the power button beside its name, then press **Play**. At each countdown in its column, read what the cluster is waiting for, and what the dial still counts. Then press **Skip wait**.
      zh: 用 `node-2` 名字旁的电源按钮关闭它，然后按**播放**。每当这一列出现倒计时，先看看集群在等什么、旋钮上仍数到几个，再按**跳过等待**。
      ko: 이름 옆의 전원 버튼으로 `node-2`를 끈 뒤 **재생**을 누르세요. 그 열에 카운트다운이 나올 때마다 클러스터가 무엇을 기다리는지, 다이얼은 아직 몇 개를 세는지 읽고 나서 **대기 건너뛰기**를 누르세요.
    goals:
      - text:
          en: The Ready condition of `node-2` is `Unknown`
          zh: "`node-2` 的 Ready 状况为 `Unknown`"
          ko: "`node-2`의 Ready 컨디션이 `Unknown`임"
        get: node node-2 -o 'jsonpath={.status.conditions[?(@.type=="Ready")].status}'
        is: Unknown
      - text: {en: A pod has been evicted, zh: 一个 Pod 已被驱逐, ko: 파드 하나가 축출됨}
        happened: evicted
        atLeast: 1
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: There are two waits. Do not delete the pod yourself, and leave the other nodes on.
        zh: 一共要等两次。不要自己删除 Pod，其他节点保持开启。
        ko: 대기는 두 번 있습니다. 파드를 직접 삭제하지 말고 다른 노드는 켜 두세요.
    solution: |
      sim node kill node-2 --power
      kubectl wait node/node-2 --for=condition=Ready=Unknown --timeout=10m
      kubectl wait rc/web --for=jsonpath={.status.readyReplicas}=2 --timeout=10m
      kubectl wait rc/web --for=jsonpath={.status.readyReplicas}=3 --timeout=10m
    why:
      en: |
        A dead node looks just like a network blip, so Kubernetes waits.

        - After about 50 s of silence, the node is NotReady and gets a [taint](#taint).
        - The pod tolerates that for 300 s, and still counts.
        - Then it is [evicted](#eviction). Only now does the RC see 2.
      zh: |
        节点宕机和网络抖动看起来一模一样，所以 Kubernetes 会等待。

        - 沉默约 50 秒后，节点变为 NotReady，并被加上[污点](#taint)。
        - Pod 容忍该污点 300 秒，期间仍然算数。
        - 之后它被[驱逐](#eviction)。直到这时 RC 才数到 2 个。
      ko: |
        죽은 노드는 일시적인 네트워크 장애와 구별되지 않으므로 쿠버네티스는 기다립니다.

        - 약 50초간 응답이 없으면 노드는 NotReady가 되고 [테인트](#taint)가 붙습니다.
        - 파드는 이를 300초 동안 용인하며 그동안 수에 들어갑니다.
        - 그 뒤 [축출](#eviction)됩니다. RC는 이제야 2개를 셉니다.

  - panels: [cluster]
    setup: |
      sim controller resume replication-controller
      kubectl delete rc,pods,nodes --all --force
      sim node add node-1 node-2 node-3
      kubectl apply -f rc.yaml
      sim settle
      sim node kill node-2 --power
      sim run 6m
    predict:
      question:
        en: The evicted pod is stuck in Terminating on `node-2`, and its replacement runs elsewhere. The node comes back. How many pods end up on it?
        zh: 被驱逐的 Pod 在 `node-2` 上卡在 Terminating，替代者已在别处运行。节点恢复后，它上面最终有几个 Pod？
        ko: 축출된 파드는 `node-2`에서 Terminating에 멈춰 있고 대체 파드는 다른 곳에서 실행 중입니다. 노드가 돌아오면 그 노드에는 결국 파드가 몇 개 있을까요?
      choices:
        - 0
        - text: {en: "1: the old pod recovers", zh: 1 个：旧 Pod 恢复, ko: "1개: 기존 파드가 살아납니다"}
          value: 1
        - text: {en: "1: a pod moves back", zh: 1 个：有 Pod 搬回来, ko: "1개: 파드 하나가 옮겨 옵니다"}
          value: moved
      answer: 0
      count: pods --field-selector=spec.nodeName=node-2
    say:
      en: Switch `node-2` back on, then press **Play**.
      zh: 重新开启 `node-2`，然后按**播放**。
      ko: "`node-2`를 다시 켠 뒤 **재생**을 누르세요."
    goals:
      - text: {en: "`node-2` is Ready again", zh: "`node-2` 恢复为 Ready", ko: "`node-2`가 다시 Ready가 됨"}
        get: node node-2 -o 'jsonpath={.status.conditions[?(@.type=="Ready")].status}'
        is: "True"
      - text:
          en: There are three pods, counting any that are Terminating
          zh: 连同 Terminating 的在内共有三个 Pod
          ko: Terminating을 포함해 파드가 세 개임
        count: pods
        is: 3
    hints:
      - en: Use the same power button.
        zh: 还是那个电源按钮。
        ko: 같은 전원 버튼을 누르세요.
    solution: |
      sim node revive node-2
      sim run 10m
    why:
      en: The old pod was waiting for its [kubelet](#kubelet) to confirm that it had stopped. Now it is gone, and the node stays empty. Pods never move, and the RC has no reason to act, since 3 = 3.
      zh: 旧 Pod 一直在等它的 [kubelet](#kubelet) 确认它已停止。现在它消失了，节点就这样空着。Pod 从不迁移，而 3 = 3，RC 也没有理由行动。
      ko: 기존 파드는 [kubelet](#kubelet)이 종료를 확인해 주기를 기다리고 있었습니다. 이제 그 파드는 사라졌고 노드는 빈 채로 남습니다. 파드는 옮겨 다니지 않으며, 3 = 3이므로 RC도 움직일 이유가 없습니다.

  - panels: [controller, cluster]
    follow: node-controller
    setup: |
      kubectl delete rc,pods,nodes --all --force
      sim node add node-1 node-2 node-3
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: All three nodes go silent at once, each with one pod. How many pods have been evicted ten minutes later?
        zh: 三个节点同时失联，每个节点上有一个 Pod。十分钟后有几个 Pod 被驱逐？
        ko: 파드가 하나씩 있는 노드 세 개가 동시에 응답을 멈춥니다. 10분 뒤에 축출된 파드는 몇 개일까요?
      choices: [0, 1, 3]
      answer: 0
      happened: evicted
    say:
      en: |
        Switch off all three nodes. Then let ten minutes pass.

        ```sh
        sim run 10m
        ```
      zh: |
        关闭全部三个节点，然后让时间过去十分钟。

        ```sh
        sim run 10m
        ```
      ko: |
        노드 세 개를 모두 끄세요. 그런 다음 10분을 흘려보내세요.

        ```sh
        sim run 10m
        ```
    goals:
      - text:
          en: All three nodes have gone silent
          zh: 三个节点都已失联
          ko: 노드 세 개 모두 응답이 없음
        get: nodes -o 'jsonpath={.items[*].status.conditions[?(@.type=="Ready")].status}'
        is: Unknown Unknown Unknown
      - text:
          en: Ten minutes have passed since
          zh: 此后已过去十分钟
          ko: 그 뒤로 10분이 지남
        waited: seconds
        atLeast: 600
    hints:
      - en: Press all three power buttons before you run the command.
        zh: 先按下全部三个电源按钮，再运行命令。
        ko: 전원 버튼 세 개를 모두 누른 뒤에 명령을 실행하세요.
    solution: |
      sim node kill node-1 node-2 node-3 --power
      sim run 10m
    why:
      en: None. When every node is silent, the likelier fault is the control plane's own connection, and the pods may be serving happily. Here they have lost power, but silence does not say so. The node [controller](#controller) distrusts its sensor, and stops evictions until some node answers.
      zh: 一个也没有。所有节点都失联时，更可能是控制平面自己的网络出了问题，Pod 也许还在正常服务。这一次它们其实断了电，但仅凭沉默看不出来。节点[控制器](#controller)不再相信自己的传感器，暂停驱逐，直到有节点恢复响应。
      ko: 하나도 없습니다. 모든 노드가 조용하다면 컨트롤 플레인 쪽 연결 문제일 가능성이 더 크고, 파드는 멀쩡히 서비스 중일 수 있습니다. 이번에는 전원이 꺼졌지만 침묵만으로는 알 수 없습니다. 노드 [컨트롤러](#controller)는 자기 센서를 의심하고, 응답하는 노드가 생길 때까지 축출을 멈춥니다.
