lesson: 1
id: ship-it-under-load
title: {en: Ship it under load, zh: 带着流量上线, ko: 부하 속에서 배포하기}
files:
  store.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: store
    spec:
      replicas: 3
      strategy:
        type: Recreate
      selector:
        matchLabels:
          app: store
      template:
        metadata:
          labels:
            app: store
        spec:
          containers:
            - name: store
              image: store:v1
              livenessProbe:
                httpGet: {port: 80}
                initialDelaySeconds: 30
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: store
    spec:
      selector:
        app: store
      ports:
        - port: 80
steps:
  - panels: [cluster, editor, terminal]
    open: store.yaml
    setup: |
      sim image add - <<'EOF'
      - names: [store]
        tags: [v1]
        server: {port: 80, says: the store is open}
      - names: [store]
        tags: [v2]
        server: {port: 80, startsIn: 20s, says: "loading the prices, which takes 20s"}
      EOF
      kubectl apply -f store.yaml
      sim run 1m
      sim load store 10
      sim run 5s
    say:
      en: The sale has begun, and `store:v2` has to go out now. It passed all its tests, but the last time we tried it, customers saw errors and we went back. Can you ship it without failing a single request?
      zh: 促销已经开始，`store:v2` 必须马上上线。它通过了所有测试，可上次尝试时顾客看到了错误，我们只好回滚。你能把它发布出去，而且一个请求都不失败吗？
      ko: 세일이 시작됐고 `store:v2`를 지금 내보내야 해요. 테스트는 모두 통과했는데 지난번에 배포했을 때는 고객에게 오류가 나서 되돌렸어요. 요청을 하나도 실패시키지 않고 배포해 줄래요?
    goals:
      - text:
          en: A Deployment serves the customers with three pods of v2, and v1 is gone
          zh: 一个 Deployment 用三个 v2 Pod 为顾客服务，v1 已不存在
          ko: Deployment가 v2 파드 세 개로 고객을 받고 v1은 없음
        all:
          - {ready: "", image: "store:v2", behind: store, atLeast: 3}
          - {pods: "", image: "store:v1", is: 0}
          - get: deployments -o 'jsonpath={.items[?(@.status.readyReplicas>=3)].spec.template.spec.containers[*].image}'
            contains: store:v2
      - text:
          en: Half a minute has passed since your last change
          zh: 距你最后一次改动已过去半分钟
          ko: 마지막 변경 뒤로 30초가 지남
        waited: seconds
        atLeast: 30
      - text: {en: No request fails, zh: 没有请求失败, ko: 실패하는 요청이 없음}
        failed: requests
        atLeast: 1
        holds: never
      - text: {en: The load never falls below 10/s, zh: 负载始终不低于 10/秒, ko: 부하가 10/초 아래로 떨어지지 않음}
        load: store
        atLeast: 10
        holds: always
    hints:
      - en: Try v2 where no customer sees it, with `kubectl run trial --image=store:v2`, and read its log. Then read how the Deployment replaces its [pods](#pod).
        zh: 先在顾客看不到的地方试试 v2：运行 `kubectl run trial --image=store:v2`，读一读它的日志。再看看 Deployment 是怎样替换 [Pod](#pod) 的。
        ko: "`kubectl run trial --image=store:v2`로 고객이 보지 못하는 곳에서 v2를 띄우고 로그를 읽어 보세요. 그다음 Deployment가 [파드](#pod)를 어떻게 교체하는지 보세요."
      - en: Old pods must stay until new ones can answer. And how does the [Service](#service) know that a new one can?
        zh: 旧 Pod 必须留到新 Pod 能够回应为止。而 [Service](#service) 又怎么知道新 Pod 能回应了呢？
        ko: 새 파드가 응답할 수 있을 때까지 기존 파드가 남아 있어야 합니다. 그런데 [서비스](#service)는 새 파드가 응답할 수 있는지 어떻게 알까요?
      - en: "`Recreate` stops every old pod first, so use `RollingUpdate`. v2 needs 20 s to open, so add a [readinessProbe](#probe). A livenessProbe keeps no request away."
        zh: "`Recreate` 会先停掉所有旧 Pod，所以要改用 `RollingUpdate`。v2 要 20 秒才能接收请求，所以要加上 [readinessProbe](#probe)。livenessProbe 挡不住任何请求。"
        ko: "`Recreate`는 기존 파드를 먼저 모두 멈추므로 `RollingUpdate`를 쓰세요. v2는 열리기까지 20초가 걸리므로 [readinessProbe](#probe)를 추가하세요. livenessProbe는 요청을 막아 주지 않습니다."
    solution: |
      kubectl run trial --image=store:v2
      kubectl wait pod/trial --for=condition=Ready
      kubectl logs trial
      kubectl delete pod trial
      kubectl describe deployment store
      kubectl patch deployment store -p '{"spec":{"strategy":{"type":"RollingUpdate"}}}'
      kubectl patch deployment store -p '{"spec":{"template":{"spec":{"containers":[{"name":"store","image":"store:v2","readinessProbe":{"httpGet":{"port":80}}}]}}}}'
      kubectl rollout status deployment/store
      sim run 5s
    why:
      en: |
        The manifest had two traps.

        - `Recreate` stops every old pod before it starts a new one.
        - v2 refuses connections for its first 20 s, as its log hints. With only a [livenessProbe](#probe), it counts as [Ready](#ready) at once and gets requests.

        Every safe way keeps v1 serving until v2 can answer. The usual one is a rolling update with a readinessProbe.
      zh: |
        这份清单里有两个陷阱。

        - `Recreate` 先停掉所有旧 Pod，再启动新的。
        - 正如日志所提示的，v2 在头 20 秒里拒绝连接。只有 [livenessProbe](#probe) 时，它一启动就算[就绪](#ready)，请求随即到来。

        安全的做法都是让 v1 一直服务到 v2 能回应为止。最常用的是滚动更新加上 readinessProbe。
      ko: |
        매니페스트에 함정이 둘 있었습니다.

        - `Recreate`는 새 파드를 시작하기 전에 기존 파드를 모두 멈춥니다.
        - 로그에서 짐작할 수 있듯 v2는 처음 20초 동안 연결을 거부합니다. [livenessProbe](#probe)만 있으면 곧바로 [준비된](#ready) 것으로 여겨져 요청을 받습니다.

        안전한 방법은 모두 v2가 응답할 수 있을 때까지 v1을 남겨 둡니다. 보통은 readinessProbe를 둔 롤링 업데이트를 씁니다.
