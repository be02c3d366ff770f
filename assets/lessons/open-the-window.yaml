lesson: 1
id: open-the-window
title: {en: Open the window, zh: 打开窗户, ko: 창문 열기}
files:
  big.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: big
    spec:
      replicas: 3
      template:
        metadata:
          labels:
            app: big
        spec:
          containers:
            - name: big
              image: big:v1
              resources:
                requests:
                  cpu: 3   # a node has 4
steps:
  - panels: [controller, cluster]
    follow: thermostat
    setup: |
      kubectl apply -f room-crd.yaml
      kubectl apply -f room.yaml
      sim run 31s
    predict:
      question:
        en: The dial says 26°. With the window open, the air conditioner can do no better than 30°. What does the thermostat do?
        zh: 旋钮指向 26°。窗户开着时，空调最多只能把室温压到 30°。恒温器会怎么做？
        ko: 다이얼은 26°입니다. 창문이 열려 있으면 에어컨은 30°까지밖에 낮추지 못합니다. 온도 조절기는 어떻게 할까요?
      choices:
        - text: {en: Gives up and switches off, zh: 放弃并关机, ko: 포기하고 끕니다}
          value: "26 false"
        - text: {en: Moves the dial to 30°, zh: 把旋钮调到 30°, ko: 다이얼을 30°로 바꿉니다}
          value: "30 false"
        - text: {en: Keeps cooling for ever, zh: 一直制冷下去, ko: 끝없이 냉방합니다}
          value: "26 true"
      answer: "26 true"
      get: room office -o 'jsonpath={.spec.setpoint} {.status.cooling}'
    say:
      en: Press **Open the window**, then **Play**. Watch the gap between want and have on the timeline.
      zh: 按**打开窗户**，再按**播放**。留意时间线上期望与实际的差距。
      ko: "**창문 열기**를 누른 뒤 **재생**을 누르세요. 타임라인에서 목표와 현재의 차이를 지켜보세요."
    goals:
      - text: {en: The window is open, zh: 窗户开着, ko: 창문이 열려 있음}
        get: room office -o jsonpath={.spec.window}
        is: open
      - text: {en: The room is at 30° or more, zh: 室温达到 30° 或以上, ko: 방이 30° 이상임}
        get: room office -o jsonpath={.status.temperature}
        atLeast: 30
      - text: {en: The cooling is switched on, zh: 制冷已开启, ko: 냉방이 켜짐}
        get: room office -o jsonpath={.status.cooling}
        is: "true"
    hints:
      - en: Leave the dial at 26°. **Skip wait** jumps to the next degree.
        zh: 让旋钮保持在 26°。**跳过等待**可以直接跳到下一次温度变化。
        ko: 다이얼은 26°로 두세요. **대기 건너뛰기**를 누르면 다음 온도 변화로 넘어갑니다.
    solution: |
      kubectl patch room office --type=merge -p '{"spec":{"window":"open"}}'
      sim run 2m
    why:
      en: The room stays at 30° and the cooling never rests. A [controller](#controller) does not know that a goal is out of reach. It only sees a gap. Closing the window is up to you.
      zh: 室温停在 30°，制冷永不停歇。[控制器](#controller)不知道目标无法达到，它只看到差距。关窗得靠你。
      ko: 방은 30°에 머물고 냉방은 쉬지 않습니다. [컨트롤러](#controller)는 목표가 불가능하다는 것을 모릅니다. 차이만 볼 뿐입니다. 창문을 닫는 것은 여러분의 몫입니다.

  - follow: replication-controller
    setup: |
      kubectl delete rooms --all
      kubectl apply -f big.yaml
      sim settle
    predict:
      question:
        en: Each of three [nodes](#node) has room for just one of these big [pods](#pod). You ask for 5. How many pods exist in the end, running or not?
        zh: 三个[节点](#node)各自只容得下一个这种大 [Pod](#pod)。你要求 5 个。不论是否在运行，最后一共有几个 Pod？
        ko: "[노드](#node) 세 개에는 이 큰 [파드](#pod)가 하나씩만 들어갑니다. 5개를 요청하면 실행 여부와 관계없이 파드는 결국 몇 개가 될까요?"
      choices:
        - 3
        - 5
        - text: {en: More and more, zh: 越来越多, ko: 계속 늘어납니다}
          value: more
      answer: 5
      pods: app=big
    say:
      en: Turn the dial to 5, then press **Step** until the controller has counted again.
      zh: 把旋钮调到 5，然后按**单步**，直到控制器重新数过一遍。
      ko: 다이얼을 5로 돌린 뒤, 컨트롤러가 다시 셀 때까지 **한 단계**를 누르세요.
    goals:
      - text: {en: The controller reports five pods, zh: 控制器报告有五个 Pod, ko: 컨트롤러가 파드 다섯 개를 보고함}
        get: rc big -o jsonpath={.status.replicas}
        is: 5
      - text: {en: At least one pod is Pending, zh: 至少一个 Pod 处于 Pending, ko: 파드 하나 이상이 Pending 상태임}
        count: pods --field-selector=status.phase=Pending
        atLeast: 1
    hints:
      - en: Press + twice, then **Play**. Pods that fit nowhere stay in the **No node yet** column.
        zh: 按两次 +，再按**播放**。哪里都放不下的 Pod 会留在**尚无节点**一列。
        ko: +를 두 번 누른 뒤 **재생**을 누르세요. 들어갈 곳이 없는 파드는 **노드 미정** 열에 남습니다.
    solution: |
      kubectl scale rc big --replicas=5
      sim run 10m
    why:
      en: "[Pending](#pending) pods count, so this controller sees 5 = 5 and rests. The open window belongs to another loop: the [scheduler](#scheduler), which keeps looking for a node with enough CPU."
      zh: "[Pending](#pending) 的 Pod 也算数，所以这个控制器看到 5 = 5 就休息了。面对“开着的窗户”的是另一个循环：[调度器](#scheduler)，它会继续寻找 CPU 足够的节点。"
      ko: "[Pending](#pending) 파드도 수에 들어가므로 이 컨트롤러는 5 = 5를 보고 쉽니다. 열린 창문과 싸우는 것은 다른 루프인 [스케줄러](#scheduler)입니다. CPU가 충분한 노드를 계속 찾습니다."

  - panels: [controller, cluster]
    follow: default-scheduler
    setup: |
      sim controller resume replication-controller
      kubectl delete rc,pods,nodes --all --force
      sim node add node-1 node-2 node-3
      kubectl apply -f big.yaml
      kubectl scale rc big --replicas=5
      sim settle
    say:
      en: "The loop on show is now the scheduler's. Read why two pods wait under **No node yet**. Then close its window: get all five [Ready](#ready)."
      zh: 现在显示的是调度器的循环。看看两个 Pod 为什么在**尚无节点**一列等待。然后替它关上窗户：让五个 Pod 全部[就绪](#ready)。
      ko: 지금 보이는 것은 스케줄러의 루프입니다. 두 파드가 **노드 미정** 열에서 기다리는 이유를 읽어 보세요. 그런 다음 창문을 닫아 봅시다. 다섯 개 모두 [준비](#ready)되게 하세요.
    goals:
      - text: {en: Five pods are Ready, zh: 五个 Pod 已就绪, ko: 파드 다섯 개가 준비됨}
        ready: app=big
        atLeast: 5
    hints:
      - en: Press **Add node** twice, then **Play**.
        zh: 按两次**添加节点**，再按**播放**。
        ko: "**노드 추가**를 두 번 누른 뒤 **재생**을 누르세요."
    solution: |
      sim node add node-4 node-5
      sim settle
    given:
      - text:
          en: The pods are the five that were there at the start
          zh: Pod 仍是开始时的那五个
          ko: 파드가 처음의 다섯 개 그대로임
        happened: created
        is: 0
    why:
      en: You did not have to ask again. The goal was stored all along, and the pods that were waiting started as soon as there was room.
      zh: 你不必再要求一次。目标一直保存着，一有空间，等待中的 Pod 就启动了。
      ko: 다시 요청할 필요가 없었습니다. 목표는 계속 저장되어 있었고, 자리가 나자마자 기다리던 파드가 시작되었습니다.

  - panels: [controller, cluster, terminal]
    follow: replication-controller
    setup: |
      kubectl delete rc,pods,nodes --all --force
      sim node add node-1 node-2 node-3
      sim settle
      clear
      kubectl create quota two-pods --hard=pods=2
      sim settle
    predict:
      question:
        en: A [quota](#quota) now allows only 2 pods. You apply a file that asks a controller for 3. What does kubectl answer?
        zh: 现在[配额](#quota)只允许 2 个 Pod。你应用一个文件，向控制器要求 3 个。kubectl 会怎么回答？
        ko: 이제 [쿼터](#quota)가 파드를 2개만 허용합니다. 컨트롤러에 3개를 요청하는 파일을 적용하면 kubectl은 뭐라고 답할까요?
      choices:
        - {text: "`created`", value: 1, atLeast: 1}
        - {text: "`forbidden: exceeded quota`", value: 0}
      answer: 1
      printed: replicationcontroller/web created
    say:
      en: |
        Apply it and read the answer. Then press **Play**, and watch the request bounce off the API server, and the wait on the envelope grow.

        ```sh
        kubectl apply -f rc.yaml
        ```
      zh: |
        应用它，看看回答。然后按**播放**，看请求被 API 服务器弹回，信封上的等待时间越来越长。

        ```sh
        kubectl apply -f rc.yaml
        ```
      ko: |
        적용하고 응답을 읽어 보세요. 그런 다음 **재생**을 누르고 요청이 API 서버에서 튕겨 나오고 봉투의 대기 시간이 늘어나는 것을 지켜보세요.

        ```sh
        kubectl apply -f rc.yaml
        ```
    goals:
      - text: {en: There are exactly two pods, zh: 恰好有两个 Pod, ko: 파드가 정확히 두 개임}
        pods: app=web
        is: 2
      - text: {en: The controller has been refused five times, zh: 控制器已被拒绝五次, ko: 컨트롤러가 다섯 번 거부당함}
        happened: refused
        by: replication-controller
        atLeast: 5
    hints:
      - en: Leave the quota alone, and let the controller fail a few times.
        zh: 不要动配额，让控制器失败几次。
        ko: 쿼터는 그대로 두고 컨트롤러가 몇 번 실패하게 두세요.
    solution: |
      kubectl apply -f rc.yaml
      sim settle
    why:
      en: |
        `created` only means that the goal was stored. The third pod is refused later. The controller never gives up, but doubles its wait each time, up to about 17 minutes: [back-off](#back-off). The error is in its events.

        ```sh
        kubectl describe rc web
        ```
      zh: |
        `created` 只表示目标已保存。第三个 Pod 是之后才被拒绝的。控制器从不放弃，但每次把等待时间加倍，最长约 17 分钟：这叫[退避](#back-off)。错误记录在事件里。

        ```sh
        kubectl describe rc web
        ```
      ko: |
        `created`는 목표가 저장되었다는 뜻일 뿐입니다. 세 번째 파드는 나중에 거부됩니다. 컨트롤러는 포기하지 않고 대기 시간을 매번 두 배로, 최대 약 17분까지 늘립니다. 이것이 [백오프](#back-off)입니다. 오류는 이벤트에 남습니다.

        ```sh
        kubectl describe rc web
        ```
