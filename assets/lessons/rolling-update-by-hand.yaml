lesson: 1
id: rolling-update-by-hand
title:
  en: A rolling update by hand
  zh: 手动滚动更新
  ko: 손으로 하는 롤링 업데이트
files:
  web-v1.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: web-v1
    spec:
      replicas: 3
      selector:
        app: web
        version: v1
      template:
        metadata:
          labels:
            app: web
            version: v1
        spec:
          containers:
            - name: web
              image: web:v1
  web-v2.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: web-v2
    spec:
      replicas: 1
      selector:
        app: web
        version: v2
      template:
        metadata:
          labels:
            app: web
            version: v2
        spec:
          containers:
            - name: web
              image: web:v2
steps:
  - panels: [editor, cluster]
    setup: |
      kubectl apply -f web-v1.yaml -f service.yaml
      sim settle
    open: web-v2.yaml
    predict:
      question:
        en: |
          A [Service](#service) selects `app=web`, and `rc/web-v1` runs 3 such [pods](#pod). A second RC adds
          1 pod with `app=web` and `version=v2`. How many pods get traffic?
        zh: 一个 [Service](#service) 选择 `app=web`，`rc/web-v1` 运行着 3 个这样的 [Pod](#pod)。第二个 RC 又加入 1 个带有 `app=web` 和 `version=v2` 的 Pod。有几个 Pod 会收到流量？
        ko: "[Service](#service)가 `app=web`을 선택하고, `rc/web-v1`이 그런 [파드](#pod) 3개를 실행합니다. 두 번째 RC가 `app=web`과 `version=v2`가 붙은 파드 1개를 더합니다. 트래픽을 받는 파드는 몇 개일까요?"
      choices:
        - text: 1
          value: ●
        - text: 3
          value: ●●●
        - text: 4
          value: ●●●●
      answer: ●●●●
      get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
    say:
      en: Ship v2 without downtime. A new [template](#template) would not touch the running pods, so start a second RC beside the first. Press **Apply**, then **Play**, and count the green marks.
      zh: 在不停机的前提下发布 v2。修改[模板](#template)不会影响正在运行的 Pod，所以要在第一个 RC 旁边再启动一个。按**应用**，再按**播放**，数一数绿色标记。
      ko: 중단 없이 v2를 배포합니다. [템플릿](#template)을 바꿔도 실행 중인 파드는 그대로이므로, 첫 번째 RC 옆에 두 번째 RC를 시작하세요. **적용**을 누르고 **재생**을 누른 뒤 초록색 표시를 세어 보세요.
    goals:
      - text: {en: One v2 pod is Ready, zh: 一个 v2 Pod 已就绪, ko: v2 파드 한 개가 준비됨}
        ready: version=v2
        is: 1
      - text: {en: Four pods get traffic, zh: 四个 Pod 接收流量, ko: 파드 네 개가 트래픽을 받음}
        get: endpoints web -o jsonpath='{range .subsets[*].addresses[*]}●{end}'
        is: ●●●●
    hints:
      - en: "Apply `web-v2.yaml` as it is, with `replicas: 1`."
        zh: "原样应用 `web-v2.yaml`，保持 `replicas: 1`。"
        ko: "`web-v2.yaml`을 `replicas: 1` 그대로 적용하세요."
    solution: |
      kubectl apply -f web-v2.yaml
      sim settle
    why:
      en: |
        Each RC's [selector](#selector) includes `version`, so it counts only its own pods. The Service's does
        not, so it spans both. About a quarter of the traffic now tries v2: a canary.
      zh: 每个 RC 的[选择算符](#selector)都包含 `version`，所以只统计自己的 Pod。Service 的选择算符不包含它，所以同时覆盖两者。现在约四分之一的流量在试用 v2，这就是金丝雀发布。
      ko: 각 RC의 [셀렉터](#selector)에는 `version`이 있어서 자기 파드만 셉니다. Service의 셀렉터에는 없으므로 양쪽을 모두 포함합니다. 이제 트래픽의 약 4분의 1이 v2로 갑니다. 이것이 카나리입니다.

  - panels: [cluster, terminal]
    setup: |
      kubectl scale rc web-v1 --replicas=3
      kubectl scale rc web-v2 --replicas=1
      sim settle
    predict:
      question:
        en: |
          You scale `web-v1` down from 3 to 2, with `web-v2` at 1. Then your laptop dies. How many v2 pods are
          there ten minutes later?
        zh: "`web-v2` 有 1 个 Pod，你把 `web-v1` 从 3 缩容到 2。这时你的电脑死机了。十分钟后有几个 v2 的 Pod？"
        ko: "`web-v2`가 1인 상태에서 `web-v1`을 3에서 2로 줄입니다. 그때 노트북이 꺼집니다. 10분 뒤 v2 파드는 몇 개일까요?"
      choices: [0, 1, 2, 3]
      answer: 1
      pods: version=v2
    say:
      en: |
        The v2 pod is [Ready](#ready), so one v1 pod can go. Scale down, and walk away for ten minutes.

        ```sh
        kubectl scale rc web-v1 --replicas=2
        sim run 10m
        kubectl get rc
        ```
      zh: |
        v2 的 Pod 已经[就绪](#ready)，可以撤掉一个 v1 的 Pod 了。缩容，然后离开十分钟。

        ```sh
        kubectl scale rc web-v1 --replicas=2
        sim run 10m
        kubectl get rc
        ```
      ko: |
        v2 파드가 [준비](#ready)되었으니 v1 파드 하나를 없애도 됩니다. 줄인 다음 10분 동안 자리를 비우세요.

        ```sh
        kubectl scale rc web-v1 --replicas=2
        sim run 10m
        kubectl get rc
        ```
    goals:
      - text: {en: There are two v1 pods, zh: 有两个 v1 Pod, ko: v1 파드가 두 개임}
        pods: version=v1
        is: 2
      - text:
          en: Ten minutes have passed since
          zh: 此后已过去十分钟
          ko: 그 뒤로 10분이 지남
        waited: seconds
        atLeast: 600
      - text: {en: One v2 pod is Ready, zh: 一个 v2 Pod 已就绪, ko: v2 파드 한 개가 준비됨}
        ready: version=v2
        is: 1
    hints:
      - en: Nothing is waiting to happen, so only `sim run` moves the clock.
        zh: 没有任何待办的事，所以只有 `sim run` 能让时钟前进。
        ko: 기다리는 일이 없으므로 `sim run`만 시계를 움직입니다.
    solution: |
      kubectl scale rc web-v1 --replicas=2
      sim run 10m
      kubectl get rc
    why:
      en: |
        Both RCs have what they were told to have: 2 and 1. Nothing in the cluster says that an update is
        under way. That plan exists only in your head.
      zh: 两个 RC 都达到了各自被告知的数量：2 和 1。集群里没有任何对象表明更新正在进行。这个计划只存在于你的脑子里。
      ko: 두 RC 모두 지시받은 수인 2와 1을 갖고 있습니다. 업데이트가 진행 중이라는 사실은 클러스터 어디에도 없습니다. 그 계획은 여러분의 머릿속에만 있습니다.

  - panels: [cluster, terminal]
    say:
      en: |
        Finish the job, and never drop below 3 Ready pods. Click a row's name to get **One replica more** and **One replica fewer**.

        Add one to `web-v2`, **Play** until it is Ready, take one from `web-v1`. Repeat.
      zh: |
        完成这次更新，并且就绪的 Pod 始终不少于 3 个。点击一行的名字，即可看到**增加一个副本**和**减少一个副本**。

        给 `web-v2` 加一个，**播放**到它就绪，再从 `web-v1` 减一个。如此重复。
      ko: |
        준비된 파드가 3개 아래로 떨어지지 않게 하면서 마무리하세요. 행 이름을 클릭하면 **레플리카 하나 늘리기**, **레플리카 하나 줄이기** 버튼이 나옵니다.

        `web-v2`를 하나 늘리고, 준비될 때까지 **재생**한 뒤, `web-v1`을 하나 줄이세요. 이를 반복하세요.
    goals:
      - text: {en: Three v2 pods are Ready, zh: 三个 v2 Pod 已就绪, ko: v2 파드 세 개가 준비됨}
        ready: version=v2
        is: 3
      - text: {en: No v1 pod is left, zh: v1 Pod 一个也不剩, ko: v1 파드가 남아 있지 않음}
        pods: version=v1
        is: 0
      - text:
          en: Never fewer than three pods are Ready
          zh: 就绪的 Pod 始终不少于三个
          ko: 준비된 파드가 항상 세 개 이상임
        ready: app=web
        atLeast: 3
        holds: always
    hints:
      - en: As v1 and v2, the counts go 2 and 2, 1 and 2, 1 and 3, 0 and 3.
        zh: v1 和 v2 的数量依次是：2 和 2、1 和 2、1 和 3、0 和 3。
        ko: v1과 v2의 수는 2와 2, 1과 2, 1과 3, 0과 3 순서로 바뀝니다.
    solution: |
      kubectl scale rc web-v2 --replicas=2
      sim settle
      kubectl scale rc web-v1 --replicas=1
      sim settle
      kubectl scale rc web-v2 --replicas=3
      sim settle
      kubectl scale rc web-v1 --replicas=0
      sim settle
    why:
      en: |
        Look, compare, scale, wait: you were the [controller](#controller) again. `kubectl rolling-update`
        once ran this loop on your laptop, and stopped when the laptop did. A Deployment runs it inside the
        cluster.
      zh: 观察、比较、扩缩、等待：你又当了一次[控制器](#controller)。过去的 `kubectl rolling-update` 就是在你的电脑上运行这个循环，电脑一停，它也就停了。Deployment 则在集群内部运行它。
      ko: 보고, 비교하고, 스케일하고, 기다렸습니다. 이번에도 여러분이 [컨트롤러](#controller)였습니다. 예전의 `kubectl rolling-update`는 이 루프를 노트북에서 돌렸고, 노트북이 멈추면 함께 멈췄습니다. Deployment는 이 루프를 클러스터 안에서 돌립니다.
