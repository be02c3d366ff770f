lesson: 1
id: be-the-controller
title: {en: Be the controller, zh: 你来当控制器, ko: 직접 컨트롤러가 되어 보기}
steps:
  - panels: [cluster, terminal]
    setup: |
      sim controller pause replication-controller
    say:
      en: |
        The [controller](#controller) is off, so its job is yours: keep exactly three [pods](#pod) running. Start them, then press **Play**.

        ```sh
        kubectl run web-1 --image=nginx:1.27
        kubectl run web-2 --image=nginx:1.27
        kubectl run web-3 --image=nginx:1.27
        ```
      zh: |
        [控制器](#controller)已关闭，它的工作归你了：让恰好三个 [Pod](#pod) 保持运行。先启动它们，再按**播放**。

        ```sh
        kubectl run web-1 --image=nginx:1.27
        kubectl run web-2 --image=nginx:1.27
        kubectl run web-3 --image=nginx:1.27
        ```
      ko: |
        [컨트롤러](#controller)가 꺼져 있으니 그 일을 직접 맡아야 합니다. [파드](#pod)를 정확히 세 개 유지하세요. 파드를 시작한 뒤 **재생**을 누르세요.

        ```sh
        kubectl run web-1 --image=nginx:1.27
        kubectl run web-2 --image=nginx:1.27
        kubectl run web-3 --image=nginx:1.27
        ```
    goals:
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: ""
        is: 3
    hints:
      - en: The pods stay [Pending](#pending) while time is paused. Press **Play**.
        zh: 时间暂停时，Pod 会一直处于 [Pending](#pending)。请按**播放**。
        ko: 시간이 멈춰 있으면 파드는 [Pending](#pending)에 머뭅니다. **재생**을 누르세요.
    solution: |
      kubectl run web-1 --image=nginx:1.27
      kubectl run web-2 --image=nginx:1.27
      kubectl run web-3 --image=nginx:1.27
      sim settle
    given:
      - text:
          en: No controller owns a pod
          zh: 没有控制器拥有 Pod
          ko: 파드를 소유한 컨트롤러가 없음
        get: pods -o jsonpath={.items[*].metadata.ownerReferences[*].kind}
        is: ""
    why:
      en: "Three orders, three pods, all in the **No owner** row. This style is **imperative**: you say what to do, and it is done once."
      zh: 三条命令，三个 Pod，都在**无属主**一行。这种方式叫**指令式**：你说做什么，它就做一次。
      ko: 명령 세 번에 파드 세 개이고, 모두 **소유자 없음** 행에 있습니다. 이런 방식을 **명령형**이라고 합니다. 할 일을 말하면 한 번 수행됩니다.

  - setup: |
      kubectl delete rc,pods --all --force
      kubectl run web-1 --image=nginx:1.27
      kubectl run web-2 --image=nginx:1.27
      kubectl run web-3 --image=nginx:1.27
      sim settle
      clear
    predict:
      question:
        en: You started three pods with `kubectl run`. One is deleted while you sleep. How many are there in the morning?
        zh: 你用 `kubectl run` 启动了三个 Pod。你睡觉时其中一个被删除了。早上还有几个？
        ko: "`kubectl run`으로 파드 세 개를 시작했습니다. 자는 동안 하나가 삭제되면 아침에는 몇 개일까요?"
      choices: [2, 3]
      answer: 2
      pods: ""
    say:
      en: |
        Delete a pod with its ×. Then sleep for eight hours.

        ```sh
        sim run 8h
        ```
      zh: |
        点 × 删除一个 Pod，然后睡上八个小时。

        ```sh
        sim run 8h
        ```
      ko: |
        ×를 눌러 파드 하나를 삭제하세요. 그런 다음 여덟 시간 자고 오세요.

        ```sh
        sim run 8h
        ```
    goals:
      - text: {en: At most two pods are left, zh: 最多剩下两个 Pod, ko: 파드가 두 개 이하로 남음}
        count: pods
        atMost: 2
      - text:
          en: A night has passed since
          zh: 此后已过去一夜
          ko: 그 뒤로 밤이 지남
        waited: seconds
        atLeast: 28800
    hints:
      - en: Delete first, then run the command. `sim` moves the simulator's clock.
        zh: 先删除，再运行命令。`sim` 用来拨动模拟器的时钟。
        ko: 먼저 삭제한 뒤 명령을 실행하세요. `sim`은 시뮬레이터의 시계를 움직입니다.
    solution: |
      kubectl delete pod web-2 --wait=false
      sim run 8h
    why:
      en: Nothing in the cluster says “three”. That number was only in your head, so nothing saw a gap.
      zh: 集群里没有任何地方写着“三个”。这个数字只在你脑子里，所以没有谁会发现差距。
      ko: 클러스터 어디에도 “세 개”라고 적혀 있지 않습니다. 그 숫자는 머릿속에만 있었으므로 아무것도 차이를 알아채지 못했습니다.

  - setup: |
      kubectl delete rc,pods --all --force
      kubectl run web-1 --image=nginx:1.27
      kubectl run web-3 --image=nginx:1.27
      clear
      kubectl run fix-ana --image=nginx:1.27
      kubectl run fix-bo --image=nginx:1.27
      kubectl run fix-min --image=nginx:1.27
      sim settle
    say:
      en: Three colleagues saw the alert, and each started a pod. You are still the controller. Observe, diff, act.
      zh: 三位同事都看到了告警，每人各启动了一个 Pod。你仍然是控制器：观察、比较、执行。
      ko: 동료 세 명이 알림을 보고 각자 파드를 하나씩 시작했습니다. 컨트롤러는 여전히 여러분입니다. 관찰하고, 비교하고, 실행하세요.
    goals:
      - text: {en: There are exactly three pods, zh: 恰好有三个 Pod, ko: 파드가 정확히 세 개임}
        pods: ""
        is: 3
    hints:
      - en: 5 − 3 = 2 too many. Delete any two.
        zh: 5 − 3 = 多了 2 个。任意删除两个。
        ko: 5 − 3 = 2개가 많습니다. 아무거나 두 개를 삭제하세요.
    solution: |
      kubectl delete pod fix-bo fix-min --wait=false
      sim settle
    why:
      en: “Add a pod” was right once and wrong twice. Whether an order is right depends on what is there, so someone has to count first, every time, day and night.
      zh: “加一个 Pod”对了一次，错了两次。命令对不对取决于现状，所以总得有人先数一数，每次都要，不分昼夜。
      ko: “파드 하나 추가”는 한 번은 맞고 두 번은 틀렸습니다. 명령이 맞는지는 현재 상태에 달려 있으므로, 누군가 밤낮없이 매번 먼저 세어 봐야 합니다.

  - panels: [controller, cluster, terminal]
    follow: replication-controller
    setup: |
      sim controller pause replication-controller
      kubectl delete rc,pods --all --force
      sim settle
      clear
    predict:
      question:
        en: "Start again with no pods. The file `rc.yaml` says `replicas: 3`. You apply it, and so does a colleague. How many pods does the controller make?"
        zh: "从没有 Pod 重新开始。文件 `rc.yaml` 写着 `replicas: 3`。你应用了它，同事也应用了一次。控制器会创建几个 Pod？"
        ko: "파드 없이 다시 시작합니다. `rc.yaml` 파일에는 `replicas: 3`이라고 적혀 있습니다. 여러분과 동료가 한 번씩 적용하면 컨트롤러는 파드를 몇 개 만들까요?"
      choices: [3, 6]
      answer: 3
      happened: created
    say:
      en: |
        Apply it twice. No pod appears, because the controller is still off.

        ```sh
        kubectl apply -f rc.yaml
        kubectl apply -f rc.yaml
        ```

        Now switch the controller on, above the dial, and press **Play**.
      zh: |
        应用两次。控制器还关着，所以不会出现 Pod。

        ```sh
        kubectl apply -f rc.yaml
        kubectl apply -f rc.yaml
        ```

        现在用旋钮上方的开关打开控制器，再按**播放**。
      ko: |
        두 번 적용하세요. 컨트롤러가 아직 꺼져 있어서 파드는 생기지 않습니다.

        ```sh
        kubectl apply -f rc.yaml
        kubectl apply -f rc.yaml
        ```

        이제 다이얼 위의 스위치로 컨트롤러를 켜고 **재생**을 누르세요.
    goals:
      - text: {en: The file has been applied twice, zh: 文件已应用两次, ko: 파일을 두 번 적용함}
        printed: "replicationcontroller/web "
        atLeast: 2
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: The switch is beside the controller's name. While it is off, the news waits in the envelope.
        zh: 开关在控制器的名字旁边。关着的时候，消息会在信封里等待。
        ko: 스위치는 컨트롤러 이름 옆에 있습니다. 꺼져 있는 동안 소식은 봉투 안에서 기다립니다.
    solution: |
      kubectl apply -f rc.yaml
      kubectl apply -f rc.yaml
      sim controller resume replication-controller
      sim settle
    given:
      - text:
          en: An apply printed `unchanged`
          zh: 有一次 apply 打印了 `unchanged`
          ko: apply 한 번이 `unchanged`를 출력함
        printed: unchanged
        atLeast: 1
    why:
      en: "The second apply printed `unchanged`. “There should be three” means the same however often you say it. This style is **declarative**: the cluster stores the goal, and the controller works out the orders, even while you sleep."
      zh: 第二次应用输出了 `unchanged`。“应该有三个”说多少遍都是同一个意思。这种方式叫**声明式**：集群保存目标，控制器算出该下什么命令，你睡觉时也一样。
      ko: 두 번째 적용은 `unchanged`를 출력했습니다. “세 개여야 한다”는 몇 번을 말해도 같은 뜻입니다. 이런 방식을 **선언형**이라고 합니다. 클러스터가 목표를 저장하고, 여러분이 자는 동안에도 컨트롤러가 할 일을 계산합니다.
