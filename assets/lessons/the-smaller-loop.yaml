lesson: 1
id: the-smaller-loop
title: {en: The smaller loop, zh: 更小的循环, ko: 더 작은 루프}
files:
  till.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: till
    spec:
      replicas: 1
      template:
        metadata:
          labels:
            app: till
        spec:
          containers:
            - name: till
              image: till:v1
steps:
  - panels: [controller, cluster]
    follow: kubelet
    setup: |
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: An RC keeps three [pods](#pod). The container in one of them crashes. How many pods does the RC create?
        zh: 一个 RC 维持着三个 [Pod](#pod)。其中一个 Pod 里的容器崩溃了。RC 会创建几个 Pod？
        ko: RC가 [파드](#pod) 세 개를 유지하고 있습니다. 그중 하나의 컨테이너가 크래시합니다. RC는 파드를 몇 개 만들까요?
      choices: [0, 1]
      answer: 0
      happened: created
      by: replication-controller
    say:
      en: The loop on show is the [kubelet](#kubelet)'s. One runs on every [node](#node). Click a pod's name and press **Crash**. Then press **Step** until the pod is [Ready](#ready) again.
      zh: 现在显示的是 [kubelet](#kubelet) 的循环，每个[节点](#node)上都有一个。点击一个 Pod 的名称，按**使其崩溃**。然后按**单步**，直到这个 Pod 重新[就绪](#ready)。
      ko: 지금 보이는 루프는 [노드](#node)마다 하나씩 도는 [kubelet](#kubelet)의 것입니다. 파드 이름을 클릭하고 **크래시**를 누르세요. 그런 다음 파드가 다시 [준비](#ready)될 때까지 **한 단계**를 누르세요.
    goals:
      - text: {en: A container has been restarted, zh: 一个容器已重启, ko: 컨테이너 하나가 재시작됨}
        happened: restarted
        atLeast: 1
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: Do not use the ×. That deletes the whole pod.
        zh: 不要用 ×，那会删除整个 Pod。
        ko: ×는 누르지 마세요. 파드 전체가 삭제됩니다.
    solution: |
      sim crash $(kubectl get pods -o name | head -1)
      sim settle
    why:
      en: None. The pod never went away, so the RC kept counting 3. Inside its loop runs a smaller one. The kubelet wants its pods' containers running, and with the default `restartPolicy` of `Always` it restarts any that end.
      zh: 一个也没有。Pod 从未消失，所以 RC 数到的一直是 3 个。在它的循环里面还有一个更小的循环：kubelet 要让自己 Pod 里的容器保持运行。`restartPolicy` 默认为 `Always`，哪个容器结束了，它就重启哪个。
      ko: 하나도 만들지 않습니다. 파드는 사라진 적이 없으므로 RC는 계속 3개를 셌습니다. 그 루프 안에서 더 작은 루프가 돕니다. kubelet은 자기 파드의 컨테이너가 실행 중이기를 원하며, `restartPolicy`가 기본값 `Always`이면 끝난 컨테이너를 모두 재시작합니다.

  - panels: [controller, cluster]
    follow: replication-controller
    setup: |
      kubectl delete rc,pods --all --force
      sim image add - <<'EOF'
      names: [till]
      command: [sh, -c, 'echo "the till is open"; sleep 5; echo "fatal: no paper in the printer"; exit 1']
      EOF
      sim settle
    predict:
      question:
        en: A new program crashes 5 s after every start. How often is it restarted in its first ten minutes?
        zh: 一个新程序每次启动 5 秒后都会崩溃。头十分钟里它会被重启几次？
        ko: 새 프로그램이 시작할 때마다 5초 뒤에 크래시합니다. 처음 10분 동안 몇 번 재시작될까요?
      choices:
        - text: {en: "3 times, then the pod is replaced", zh: 3 次，然后 Pod 被替换, ko: 3번 뒤에 파드가 교체됨}
          value: 3
        - text: {en: About 6 times, zh: 大约 6 次, ko: 약 6번}
          value: 6
          atLeast: 4
        - text: {en: About 100 times, zh: 大约 100 次, ko: 약 100번}
          value: many
      answer: 6
      restarts: app=till
    say:
      en: |
        Start it and press **Play**. After each crash, read the countdown on the pod. Press **Skip wait** to move on.

        ```sh
        kubectl apply -f till.yaml
        ```
      zh: |
        启动它，然后按**播放**。每次崩溃后，看看 Pod 上的倒计时。按**跳过等待**继续。

        ```sh
        kubectl apply -f till.yaml
        ```
      ko: |
        프로그램을 시작하고 **재생**을 누르세요. 크래시할 때마다 파드의 카운트다운을 읽어 보세요. 넘어가려면 **대기 건너뛰기**를 누르세요.

        ```sh
        kubectl apply -f till.yaml
        ```
    goals:
      - text: {en: The `till` pod exists, zh: "`till` 的 Pod 已存在", ko: "`till` 파드가 있음"}
        pods: app=till
        is: 1
      - text: {en: Ten minutes have passed since, zh: 此后已过去十分钟, ko: 그 뒤로 10분이 지남}
        waited: seconds
        atLeast: 600
    hints:
      - en: |
          Or let them pass all at once:

          ```sh
          sim run 10m
          ```
        zh: |
          也可以让这十分钟一下子过去：

          ```sh
          sim run 10m
          ```
        ko: |
          한 번에 흘려보낼 수도 있습니다.

          ```sh
          sim run 10m
          ```
    solution: |
      kubectl apply -f till.yaml
      sim run 15s
      sim run 20s
      sim run 30s
      sim run 9m
    why:
      en: The first restart comes at once. Then the kubelet [backs off](#back-off) for 10, 20, 40 seconds and so on, up to five minutes. `CrashLoopBackOff` is the name of that wait. The kubelet never gives up, and the RC never replaces the pod, since it still counts 1.
      zh: 第一次重启是立即进行的。之后 kubelet 开始[退避](#back-off)：10 秒、20 秒、40 秒，依次翻倍，最长五分钟。`CrashLoopBackOff` 指的就是这段等待。kubelet 从不放弃，RC 也不会替换这个 Pod，因为它数到的仍是 1 个。
      ko: 첫 재시작은 바로 이루어집니다. 그다음부터 kubelet은 10초, 20초, 40초 순으로 최대 5분까지 [백오프](#back-off)합니다. `CrashLoopBackOff`는 이 대기의 이름입니다. kubelet은 포기하지 않고, RC도 여전히 1개를 세므로 파드를 교체하지 않습니다.

  - panels: [cluster, terminal]
    setup: |
      kubectl delete rc,pods --all --force
      kubectl apply -f till.yaml
      sim run 25s
      clear
    say:
      en: |
        Why does it crash? It has just been restarted, so its log shows nothing wrong yet. Ask for the log of the run before, too.

        ```sh
        kubectl logs rc/till
        kubectl logs rc/till --previous
        ```
      zh: |
        它为什么崩溃？它刚刚重启过，所以日志里还看不出问题。把上一次运行的日志也调出来。

        ```sh
        kubectl logs rc/till
        kubectl logs rc/till --previous
        ```
      ko: |
        왜 크래시할까요? 방금 재시작되어서 로그에는 아직 문제가 보이지 않습니다. 직전 실행의 로그도 요청하세요.

        ```sh
        kubectl logs rc/till
        kubectl logs rc/till --previous
        ```
    goals:
      - text: {en: The terminal shows its last words, zh: 终端显示出它崩溃前的最后一句话, ko: 터미널에 크래시 직전의 마지막 말이 나옴}
        printed: no paper
        atLeast: 1
    hints:
      - en: Press **Run** beside the commands.
        zh: 按命令旁边的**运行**。
        ko: 명령 옆의 **실행**을 누르세요.
    solution: |
      kubectl logs rc/till
      kubectl logs rc/till --previous
    why:
      en: It said `no paper in the printer`, and restarting will not mend that. Each restart makes a new container with an empty log, and `--previous` reads the last one that ended. Look before you delete a crashing pod, because its logs go with it.
      zh: 它说 `no paper in the printer`（打印机没纸了），这可不是重启能解决的。每次重启都会创建一个日志为空的新容器，而 `--previous` 读取的是最近结束的那一个。删除崩溃的 Pod 之前先看日志，因为日志会随它一起消失。
      ko: 마지막 말은 `no paper in the printer`(프린터에 종이 없음)였고, 재시작으로는 고칠 수 없습니다. 재시작할 때마다 로그가 빈 새 컨테이너가 만들어지고, `--previous`는 마지막으로 끝난 컨테이너의 로그를 읽습니다. 로그는 파드와 함께 사라지므로, 크래시하는 파드를 삭제하기 전에 먼저 살펴보세요.

  - panels: [controller, cluster]
    follow: replication-controller
    setup: |
      kubectl delete rc,pods --all --force
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: Three pods have three accidents. One's container crashes, one is deleted, and one's node loses power. How many pods does the RC create in the end?
        zh: 三个 Pod 各出一次事故：一个的容器崩溃，一个被删除，一个所在的节点断电。RC 最终会创建几个 Pod？
        ko: 파드 세 개에 사고가 하나씩 납니다. 하나는 컨테이너가 크래시하고, 하나는 삭제되고, 하나는 노드의 전원이 나갑니다. RC는 결국 파드를 몇 개 만들까요?
      choices: [1, 2, 3]
      answer: 2
      happened: created
      by: replication-controller
    say:
      en: |
        1. **Crash** the pod on `node-1`.
        2. Delete the pod on `node-2` with its ×.
        3. Switch off `node-3`.

        Press **Play**, and **Skip wait** at each countdown.
      zh: |
        1. 对 `node-1` 上的 Pod 按**使其崩溃**。
        2. 用 × 删除 `node-2` 上的 Pod。
        3. 关闭 `node-3`。

        按**播放**，每次出现倒计时就按**跳过等待**。
      ko: |
        1. `node-1`의 파드에서 **크래시**를 누르세요.
        2. `node-2`의 파드를 ×로 삭제하세요.
        3. `node-3`을 끄세요.

        **재생**을 누르고, 카운트다운이 나올 때마다 **대기 건너뛰기**를 누르세요.
    goals:
      - text: {en: A container has been restarted, zh: 一个容器已重启, ko: 컨테이너 하나가 재시작됨}
        happened: restarted
        atLeast: 1
      - text: {en: You have deleted a pod, zh: 你已删除一个 Pod, ko: 파드 하나를 삭제함}
        ran: delete
        atLeast: 1
      - text: {en: A pod has been evicted, zh: 一个 Pod 已被驱逐, ko: 파드 하나가 축출됨}
        happened: evicted
        atLeast: 1
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: Click a pod's name to find **Crash**. A node's power button is beside its name.
        zh: 点击 Pod 的名称就能找到**使其崩溃**。节点的电源按钮在它的名字旁边。
        ko: 파드 이름을 클릭하면 **크래시**가 있습니다. 노드의 전원 버튼은 이름 옆에 있습니다.
    solution: |
      sim crash $(kubectl get pods -o name --field-selector=spec.nodeName=node-1)
      sim settle
      kubectl delete $(kubectl get pods -o name --field-selector=spec.nodeName=node-2) --wait=false
      sim settle
      sim node kill node-3 --power
      kubectl wait rc/web --for=jsonpath={.status.readyReplicas}=2 --timeout=10m
      kubectl wait rc/web --for=jsonpath={.status.readyReplicas}=3 --timeout=10m
    why:
      en: |
        Each loss has its own loop.

        - A container: the kubelet restarts it in place.
        - A pod: the RC makes a new one.
        - A node: its kubelet is gone too. The node [controller](#controller) [taints](#taint) it, the pod is [evicted](#eviction), and then the RC makes a new one.
      zh: |
        每一种损失都有对应的循环。

        - 容器：kubelet 原地重启它。
        - Pod：RC 创建一个新的。
        - 节点：它的 kubelet 也没了。节点[控制器](#controller)给它加上[污点](#taint)，Pod 被[驱逐](#eviction)，然后 RC 创建一个新的。
      ko: |
        잃은 것마다 맡은 루프가 다릅니다.

        - 컨테이너: kubelet이 그 자리에서 재시작합니다.
        - 파드: RC가 새로 만듭니다.
        - 노드: kubelet도 함께 사라집니다. 노드 [컨트롤러](#controller)가 [테인트](#taint)를 붙이고, 파드가 [축출](#eviction)된 뒤에 RC가 새로 만듭니다.
