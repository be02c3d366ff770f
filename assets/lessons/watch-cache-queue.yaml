lesson: 1
id: watch-cache-queue
title:
  en: Watch, cache, queue
  zh: 监视、缓存、队列
  ko: 워치, 캐시, 큐
steps:
  - panels: [controller, cluster]
    setup: |
      kubectl apply -f rs.yaml
      sim settle
    follow: replicaset-controller
    predict:
      question:
        en: |
          A ReplicaSet has the 2 [pods](#pod) it wants, and nothing changes for ten minutes. How many times
          does its [controller](#controller) check on it?
        zh: 一个 ReplicaSet 已经有了它想要的 2 个 [Pod](#pod)，十分钟内没有任何变化。它的[控制器](#controller)会检查它几次？
        ko: ReplicaSet이 원하는 [파드](#pod) 2개를 갖고 있고, 10분 동안 아무것도 바뀌지 않습니다. [컨트롤러](#controller)는 몇 번 확인할까요?
      choices: [0, 10, 60, 600]
      answer: 0
      happened: reconciled
      by: replicaset-controller
    say:
      en: |
        Each [reconcile](#reconcile) starts with an envelope on the wire from the API server to **Observe**. Let ten minutes pass, and see whether one comes.

        ```sh
        sim run 10m
        ```
      zh: |
        每次[调谐](#reconcile)都始于一个信封，它沿着导线从 API 服务器来到**观察**。让时间过去十分钟，看看有没有信封到来。

        ```sh
        sim run 10m
        ```
      ko: |
        [조정](#reconcile)은 언제나 API 서버에서 **관찰**로 이어진 선 위의 봉투로 시작됩니다. 10분을 흘려보내고 봉투가 오는지 보세요.

        ```sh
        sim run 10m
        ```
    goals:
      - text: {en: 600 seconds have passed, zh: 已过去 600 秒, ko: 600초가 지남}
        elapsed: seconds
        atLeast: 600
    hints:
      - en: Nothing is waiting to happen, so only `sim run` moves the clock.
        zh: 没有任何待办的事，所以只有 `sim run` 能让时钟前进。
        ko: 기다리는 일이 없으므로 `sim run`만 시계를 움직입니다.
    solution: |
      sim run 10m
    why:
      en: "Not once. It does not poll. The wire is a [watch](#watch), down which the [API server](#api-server) sends each change. That updates the controller's [cache](#cache) and puts the ReplicaSet's name in a [queue](#queue): the envelope. No change, no work."
      zh: 一次也没有。它不轮询。那根导线就是[监视](#watch)，[API 服务器](#api-server)通过它推送每个变化。变化会更新控制器的[缓存](#cache)，并把 ReplicaSet 的名字放进[队列](#queue)，也就是那个信封。没有变化，就没有工作。
      ko: 한 번도 하지 않습니다. 폴링하지 않기 때문입니다. 그 선이 [워치](#watch)이고, [API 서버](#api-server)는 이 선으로 변경을 보냅니다. 그러면 컨트롤러의 [캐시](#cache)가 갱신되고 ReplicaSet의 이름이 [큐](#queue)에 들어갑니다. 이것이 봉투입니다. 변경이 없으면 할 일도 없습니다.

  - setup: |
      kubectl apply -f rs.yaml
      sim settle
      sim controller pause replicaset
    follow: replicaset-controller
    predict:
      question:
        en: |
          Before the controller gets a turn, you scale its ReplicaSet from 2 to 4, 6, 1, 5 and finally 3. How
          many pods does it then create?
        zh: 在控制器轮到执行之前，你把它的 ReplicaSet 从 2 依次调到 4、6、1、5，最后是 3。之后它会创建几个 Pod？
        ko: 컨트롤러의 차례가 오기 전에 ReplicaSet을 2에서 4, 6, 1, 5, 마지막으로 3으로 스케일합니다. 그 뒤 컨트롤러는 파드를 몇 개 만들까요?
      choices: [1, 4, 8]
      answer: 1
      happened: created
      by: replicaset-controller
    say:
      en: |
        `replicaset-controller` is switched off. Make the five changes and count the envelopes before **Observe**. Then switch it on and press **Play**.

        ```sh
        kubectl scale rs api --replicas=4
        kubectl scale rs api --replicas=6
        kubectl scale rs api --replicas=1
        kubectl scale rs api --replicas=5
        kubectl scale rs api --replicas=3
        ```
      zh: |
        `replicaset-controller` 已关闭。做这五次修改，数一数**观察**前面有几个信封。然后打开它，按**播放**。

        ```sh
        kubectl scale rs api --replicas=4
        kubectl scale rs api --replicas=6
        kubectl scale rs api --replicas=1
        kubectl scale rs api --replicas=5
        kubectl scale rs api --replicas=3
        ```
      ko: |
        `replicaset-controller`가 꺼져 있습니다. 다섯 번 변경하고 **관찰** 앞의 봉투를 세어 보세요. 그런 다음 컨트롤러를 켜고 **재생**을 누르세요.

        ```sh
        kubectl scale rs api --replicas=4
        kubectl scale rs api --replicas=6
        kubectl scale rs api --replicas=1
        kubectl scale rs api --replicas=5
        kubectl scale rs api --replicas=3
        ```
    goals:
      - text:
          en: The ReplicaSet has reached generation 6 (+1 per change)
          zh: ReplicaSet 的 generation 达到 6（每次修改 +1）
          ko: ReplicaSet의 generation이 6 이상임(변경마다 +1)
        get: rs api -o jsonpath={.metadata.generation}
        atLeast: 6
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=api
        is: 3
    hints:
      - en: |
          The switch is above the dial. Or by command:

          ```sh
          sim controller resume replicaset
          ```
        zh: |
          开关在旋钮上方。也可以用命令：

          ```sh
          sim controller resume replicaset
          ```
        ko: |
          스위치는 다이얼 위에 있습니다. 명령으로도 할 수 있습니다.

          ```sh
          sim controller resume replicaset
          ```
    solution: |
      kubectl scale rs api --replicas=4
      kubectl scale rs api --replicas=6
      kubectl scale rs api --replicas=1
      kubectl scale rs api --replicas=5
      kubectl scale rs api --replicas=3
      sim controller resume replicaset
      sim settle
    why:
      en: "Five events made one envelope, because the queue holds names, each at most once. One reconcile read the latest state: want 3, have 2. It never acted on 4, 6, 1 or 5."
      zh: 五个事件只产生了一个信封，因为队列里放的是名字，而且每个名字最多一份。一次调谐读到的是最新状态：想要 3 个，现有 2 个。它从未按 4、6、1 或 5 行动。
      ko: 큐에는 이름이 한 번씩만 들어가므로 이벤트 다섯 개가 봉투 하나가 되었습니다. 한 번의 조정이 최신 상태를 읽었습니다. 원하는 것은 3, 있는 것은 2입니다. 4, 6, 1, 5에 따라 행동한 적은 없습니다.

  - setup: |
      sim controller resume replicaset
      kubectl scale rs api --replicas=3
      sim settle
      sim controller pause replicaset
      kubectl delete $(kubectl get pods -l app=api -o name | head -1)
      sim settle
    follow: replicaset-controller
    predict:
      question:
        en: |
          One of 3 pods is deleted while the controller is down. It restarts with its queue lost, and is never
          sent that event. How many pods are there in the end?
        zh: 控制器停机期间，3 个 Pod 中有一个被删除了。控制器重启后队列已丢失，也再不会收到那个事件。最终有几个 Pod？
        ko: 컨트롤러가 멈춘 사이 파드 3개 중 하나가 삭제됩니다. 컨트롤러는 큐를 잃은 채 재시작하고, 그 이벤트는 다시 받지 못합니다. 결국 파드는 몇 개가 될까요?
      choices: [2, 3, 5]
      answer: 3
      pods: app=api
    say:
      en: |
        The pod is already gone, and the news waits in the envelope. Restart the controller, which wipes its queue and its memory. Read why there is a new envelope, and press **Play**.

        ```sh
        sim controller restart replicaset
        ```
      zh: |
        那个 Pod 已经没了，消息还在信封里等着。重启控制器，这会清空它的队列和记忆。看看为什么又有了一个新信封，然后按**播放**。

        ```sh
        sim controller restart replicaset
        ```
      ko: |
        파드는 이미 사라졌고 그 소식은 봉투 안에서 기다립니다. 컨트롤러를 재시작해 큐와 기억을 지우세요. 새 봉투가 왜 생겼는지 읽고 **재생**을 누르세요.

        ```sh
        sim controller restart replicaset
        ```
    goals:
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=api
        is: 3
      - text:
          en: The controller has been restarted
          zh: 控制器已重启
          ko: 컨트롤러가 재시작됨
        printed: replicaset-controller restarted
        atLeast: 1
    hints:
      - en: A restart also switches it on. Only **Play** is left to press.
        zh: 重启也会把它打开。接下来只需按**播放**。
        ko: 재시작하면 컨트롤러도 켜집니다. **재생**만 누르면 됩니다.
    solution: |
      sim controller restart replicaset
      sim settle
    why:
      en: |
        A controller starts by listing everything and queueing every name. It never learned of the deletion,
        and did not need to: it counted 2. Events only say when to look; the state says what to do. This is
        called level-triggered.
      zh: 控制器启动时会列出所有对象，并把每个名字放进队列。它始终不知道发生过删除，也不需要知道：它数到了 2。事件只决定何时去看，状态才决定做什么。这叫作水平触发。
      ko: 컨트롤러는 시작할 때 모든 것을 나열하고 모든 이름을 큐에 넣습니다. 삭제 사실은 끝내 몰랐지만 알 필요도 없었습니다. 세어 보니 2였으니까요. 이벤트는 언제 볼지만 알려 주고, 무엇을 할지는 상태가 정합니다. 이를 레벨 트리거라고 합니다.

  - panels: [controller, cluster]
    setup: |
      sim controller resume replicaset
      sim watch-delay 0
      kubectl scale rs api --replicas=3
      sim run 1m
      sim watch-delay 10s
      kubectl scale rs api --replicas=5
      sim run 4s
      kubectl annotate rs api note=hello --overwrite
    follow: replicaset-controller
    predict:
      question:
        en: |
          Watch events now arrive 10 seconds late. Going from 3 to 5, the controller creates 2 pods. It is
          woken again while its cache still shows 3. How many does it create in all?
        zh: 现在监视事件会晚到 10 秒。为了从 3 扩到 5，控制器创建了 2 个 Pod。缓存里仍然只有 3 个时，它又被唤醒了。它一共会创建几个？
        ko: 이제 워치 이벤트가 10초 늦게 도착합니다. 3에서 5로 가기 위해 컨트롤러가 파드 2개를 만듭니다. 캐시에 아직 3개만 보일 때 다시 깨어납니다. 모두 몇 개를 만들까요?
      choices: [2, 4]
      answer: 2
      happened: created
      by: replicaset-controller
    say:
      en: "Two events are on the long wire: the scale to 5, and an annotation that will wake the controller again. Press **Step** up to the second **Diff**, and look for pods marked **not in cache**. Then **Play** and **Skip wait** to the end."
      zh: 长导线上有两个事件：扩容到 5，以及一条会再次唤醒控制器的注解。按**单步**直到第二次**比较**，留意标着**不在缓存中**的 Pod。然后用**播放**和**跳过等待**走到最后。
      ko: 긴 선 위에 이벤트 두 개가 있습니다. 5로의 스케일과, 컨트롤러를 다시 깨울 어노테이션입니다. 두 번째 **비교**까지 **한 단계**를 누르며 **캐시에 없음** 표시가 붙은 파드를 찾아보세요. 그런 다음 **재생**과 **대기 건너뛰기**로 끝까지 진행하세요.
    goals:
      - text: {en: The controller has waited for its cache, zh: 控制器等待过它的缓存, ko: 컨트롤러가 캐시를 기다림}
        happened: expected
        by: replicaset-controller
        atLeast: 1
      - text:
          en: The ReplicaSet reports five Ready pods
          zh: ReplicaSet 报告有五个就绪的 Pod
          ko: ReplicaSet이 준비된 파드 다섯 개를 보고함
        get: rs api -o jsonpath={.status.readyReplicas}
        atLeast: 5
    hints:
      - en: Each envelope takes 10 seconds to travel the wire. **Cache** says how many events have yet to arrive.
        zh: 每个信封走完导线要 10 秒。**缓存**会显示还有几个事件没到。
        ko: 봉투가 선을 지나는 데 10초가 걸립니다. **캐시**에는 아직 도착하지 않은 이벤트 수가 나옵니다.
    solution: |
      sim run 1m
    why:
      en: |
        It wanted 5 and counted 3, but waited. The controller notes how many creations it expects to see, and
        does not scale again until its cache shows them or five minutes pass. Without these expectations, a
        slow watch would make it overshoot.
      zh: 它想要 5 个，数到 3 个，却选择了等待。控制器会记下自己预期看到几次创建，在缓存反映出来或过去五分钟之前，不再扩缩。没有这种“期望”（expectations）机制，缓慢的监视就会让它创建过头。
      ko: 5개를 원하고 3개를 셌지만 기다렸습니다. 컨트롤러는 생성이 몇 건 보여야 하는지 적어 두고, 캐시에 나타나거나 5분이 지날 때까지 다시 스케일하지 않습니다. 이 기대(expectations)가 없다면 워치가 느릴 때 파드를 너무 많이 만들게 됩니다.
