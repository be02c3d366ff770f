lesson: 1
id: the-vanishing-pod
title: {en: The vanishing pod, zh: 消失的 Pod, ko: 사라지는 파드}
files:
  web-v2.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-v2
      labels:
        app: web
        track: canary
    spec:
      containers:
        - name: web
          image: web:v2
steps:
  - panels: [cluster, editor, terminal]
    open: web-v2.yaml
    setup: |
      kubectl apply -f - <<'EOF'
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: web}
      spec:
        replicas: 3
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web, tier: front}
          spec:
            containers: [{name: web, image: "web:v1"}]
      ---
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: spring-trial}
      spec:
        replicas: 0
        selector:
          matchLabels: {track: canary}
        template:
          metadata:
            labels: {app: web, track: canary}
          spec:
            containers: [{name: web, image: "web:v1"}]
      ---
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec:
        selector: {app: web}
        ports: [{port: 80}]
      EOF
      sim run 2m
      kubectl apply -f web-v2.yaml
      sim run 1m
    say:
      en: "I want to try v2 on a quarter of our traffic: one more [pod](#pod) behind the `web` [Service](#service), beside the three that run v1. kubectl says `created`, and a moment later my pod is gone. Can you make it stay?"
      zh: 我想拿四分之一的流量试试 v2：在 `web` [Service](#service) 后面，除了三个运行 v1 的 [Pod](#pod)，再加一个。kubectl 明明说 `created`，可一转眼我的 Pod 就不见了。你能让它留下来吗？
      ko: 트래픽의 4분의 1로 v2를 시험해 보려고 해요. `web` [서비스](#service) 뒤에 v1 [파드](#pod) 세 개와 나란히 하나를 더 두는 거죠. kubectl은 `created`라고 하는데 잠시 뒤면 파드가 사라져요. 남아 있게 해 줄래요?
    # Where a probe prints a 1 for what must be so and an x for each fault, only a clean 1 passes.
    goals:
      - text: {en: One pod of `web:v2` is there to stay, zh: 有一个 `web:v2` Pod 稳定留下, ko: "`web:v2` 파드 하나가 계속 남아 있음"}
        get: >-
          pods,rs -o 'jsonpath={range .items[?(@.status.phase=="Running")].spec.containers[?(@.image=="web:v2")]}1 {end}
          {range .items[?(@.metadata.ownerReferences[0].name=="web")].spec.containers[?(@.image=="web:v2")]}x{end}
          {range .items[?(@.spec.replicas==0)].spec.selector.matchLabels.track}
          {range $.items[?(@.metadata.ownerReferences[0].name=="spring-trial")]}x{end}{end}'
        atLeast: 1
      - text: {en: The Service has four endpoints, zh: Service 有四个端点, ko: 서비스의 엔드포인트가 네 개임}
        get: >-
          endpoints web -o 'jsonpath={range .subsets[0:1].addresses[3:]}1 {end}'
        atLeast: 1
      - text:
          en: The ReplicaSet `web` has just its three pods, and only they run v1
          zh: ReplicaSet `web` 只有它的三个 Pod，也只有它们运行 v1
          ko: ReplicaSet `web`의 파드는 세 개뿐이고 그 파드만 v1을 실행함
        get: >-
          rs,pods -o 'jsonpath={range .items[?(@.metadata.name=="web")]}{.spec.replicas} wanted,
          {.status.replicas} there:{end}{range .items[?(@.spec.containers[0].image=="web:v1")]}
          pod of {.metadata.ownerReferences[*].name}{end}'
        is: "3 wanted, 3 there: pod of web pod of web pod of web"
      - text: {en: No controller is switched off, zh: 不关闭任何控制器, ko: 어떤 컨트롤러도 끄지 않음}
        ran: controller pause
        atLeast: 1
        holds: never
    hints:
      - en: Pods do not just vanish. Whoever deleted it left a note in `kubectl get events`.
        zh: Pod 不会凭空消失。删除它的一方在 `kubectl get events` 里留下了记录。
        ko: 파드는 그냥 사라지지 않습니다. 삭제한 쪽이 `kubectl get events`에 기록을 남겼습니다.
      - en: "`kubectl get rs -o wide` shows each [selector](#selector). Which of them match the pod's [labels](#label), and how many pods do they want?"
        zh: "`kubectl get rs -o wide` 会列出各个[选择算符](#selector)。哪些与这个 Pod 的[标签](#label)匹配？它们各要几个 Pod？"
        ko: "`kubectl get rs -o wide`에 각 [셀렉터](#selector)가 나옵니다. 어느 것이 파드의 [레이블](#label)과 일치하고, 파드를 몇 개 원하나요?"
      - en: Both ReplicaSets match it. Either give it a [controller](#controller) of its own, or give it labels that neither selects and have the Service select one that all four pods share.
        zh: 两个 ReplicaSet 都与它匹配。要么给它一个自己的[控制器](#controller)，要么换上两者都选不中的标签，再让 Service 选择四个 Pod 共有的标签。
        ko: 두 ReplicaSet 모두 이 파드와 일치합니다. 파드에 전용 [컨트롤러](#controller)를 주거나, 어느 쪽도 고르지 않는 레이블을 붙이고 서비스가 네 파드의 공통 레이블을 고르게 하세요.
    solution: |
      kubectl get events | grep web-v2
      kubectl get rs,services -o wide
      kubectl get pods --show-labels
      kubectl run web-next --image=web:v2 --labels=app=web-next,tier=front
      kubectl patch service web -p '{"spec":{"selector":{"app":null,"tier":"front"}}}'
      sim settle
    why:
      en: |
        A ReplicaSet adopts any pod that matches its [selector](#selector) and has no [controller](#controller), then deletes what is too many. This pod matched two: `web`, which had its three, and the forgotten `spring-trial`, which wanted none.

        Events name the deleter, and `kubectl get rs -o wide` shows who selects what. A Service only reads labels, whoever owns the pod.
      zh: |
        只要 Pod 匹配[选择算符](#selector)且没有[控制器](#controller)，ReplicaSet 就会收养它，再删掉多出来的。这个 Pod 同时匹配两个：已有三个 Pod 的 `web`，和被遗忘的、一个也不要的 `spring-trial`。

        事件会指出是谁删的，`kubectl get rs -o wide` 能看出谁选中了什么。Service 只看标签，不管 Pod 属于谁。
      ko: |
        ReplicaSet은 [셀렉터](#selector)에 일치하고 [컨트롤러](#controller)가 없는 파드를 입양한 뒤 남는 파드를 삭제합니다. 이 파드는 둘과 일치했습니다. 이미 세 개가 있던 `web`, 그리고 하나도 원하지 않는 채 잊혀 있던 `spring-trial`입니다.

        누가 삭제했는지는 이벤트에, 누가 무엇을 고르는지는 `kubectl get rs -o wide`에 나옵니다. 서비스는 소유자와 상관없이 레이블만 봅니다.
