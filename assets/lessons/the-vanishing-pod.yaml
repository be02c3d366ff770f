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
    goals:
      - text:
          en: The Service leads to one pod of `web:v2` and three of `web:v1`
          zh: Service 指向一个 `web:v2` Pod 和三个 `web:v1` Pod
          ko: 서비스가 `web:v2` 파드 하나와 `web:v1` 파드 세 개로 이어짐
        all:
          - {ready: "", image: "web:v2", behind: web, is: 1}
          - {ready: "", image: "web:v1", behind: web, is: 3}
          - {pods: "", behind: web, is: 4}
      - text:
          en: The ReplicaSet `web` wants three pods, and owns just the three of v1
          zh: ReplicaSet `web` 要三个 Pod，且只拥有那三个 v1 Pod
          ko: ReplicaSet `web`이 파드 세 개를 원하고 v1 파드 세 개만 소유함
        all:
          - get: rs web -o jsonpath={.spec.replicas}
            is: 3
          - get: pods -o 'jsonpath={.items[?(@.metadata.ownerReferences[0].name=="web")].spec.containers[0].image}'
            is: web:v1 web:v1 web:v1
      - text:
          en: The new pod's owner, if it has one, wants a pod
          zh: 新 Pod 若有属主，属主至少要一个 Pod
          ko: 새 파드에 소유자가 있다면 그 소유자가 파드를 원함
        any:
          - get: rs spring-trial -o jsonpath={.spec.replicas}
            atLeast: 1
          - get: pods -o 'jsonpath={.items[?(@.metadata.ownerReferences[0].name=="spring-trial")].metadata.name}'
            is: ""
      - text: {en: No controller is switched off, zh: 不关闭任何控制器, ko: 어떤 컨트롤러도 끄지 않음}
        paused: controllers
        is: 0
        holds: always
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
