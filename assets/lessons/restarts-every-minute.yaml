lesson: 1
id: restarts-every-minute
title: {en: Restarts every minute, zh: 每分钟重启一次, ko: 1분마다 재시작}
files:
  search.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: search
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: search
      template:
        metadata:
          labels:
            app: search
        spec:
          terminationGracePeriodSeconds: 10
          containers:
            - name: search
              image: search:v3
              resources:
                limits:
                  memory: 256Mi
              readinessProbe:
                httpGet:
                  port: 8080
                  path: /ready
              livenessProbe:
                httpGet:
                  port: 8080
                  path: /healthz
                initialDelaySeconds: 30
steps:
  - panels: [cluster, editor, terminal]
    open: search.yaml
    setup: |
      sim image add - <<'EOF'
      names: [search]
      entrypoint: [search]
      lacks: [curl]
      files:
        /srv/index.html: search
        /srv/ready: ok
        /srv/live: ok
      server:
        program: search
        port: 8080
        root: /srv
        startsIn: 90s
        onTerm: ignore
        says: building the index, which takes 90s, then serving /, /live and /ready on port 8080
      EOF
      kubectl apply -f search.yaml
      sim run 150s
    say:
      en: |
        The `search` [pods](#pod) restart about once a minute, with exit code 137. I doubled their memory, and nothing changed. Can you get them to stay up? I will believe it after 15 quiet minutes.

        ```sh
        sim run 15m
        ```
      zh: |
        `search` 的 [Pod](#pod) 大约每分钟重启一次，退出码是 137。我把内存加了一倍，还是老样子。你能让它们稳定运行吗？安安静静过 15 分钟，我才相信。

        ```sh
        sim run 15m
        ```
      ko: |
        `search` [파드](#pod)가 종료 코드 137로 1분에 한 번꼴로 재시작해요. 메모리를 두 배로 늘려도 그대로예요. 계속 떠 있게 해 줄래요? 15분 동안 조용하면 믿을게요.

        ```sh
        sim run 15m
        ```
    goals:
      - text:
          en: "`search` has two Ready pods of `search:v3`"
          zh: "`search` 有两个就绪的 `search:v3` Pod"
          ko: "`search`에 준비된 `search:v3` 파드가 두 개 있음"
        ready: app=search
        image: search:v3
        atLeast: 2
      - text: {en: None of its pods has restarted, zh: 它现有的 Pod 都没有重启过, ko: 지금 있는 파드는 재시작한 적이 없음}
        restarts: app=search
        is: 0
      - text:
          en: 15 minutes have passed since your last change
          zh: 距你最后一次改动已过去 15 分钟
          ko: 마지막 변경 뒤로 15분이 지남
        waited: seconds
        atLeast: 900
      - text:
          en: A livenessProbe still checks the server, after a delay of five minutes at most
          zh: 仍有 livenessProbe 检查服务器，初始延迟不超过五分钟
          ko: livenessProbe가 여전히 서버를 검사하고, 초기 지연은 5분 이하임
        all:
          - any:
              - get: &probe deployment search -o jsonpath={.spec.template.spec.containers[0].livenessProbe}
                contains: httpGet
              - {get: *probe, contains: tcpSocket}
              - {get: *probe, contains: wget}
          - any:
              - get: &delay deployment search -o jsonpath={.spec.template.spec.containers[0].livenessProbe.initialDelaySeconds}
                atMost: 300
              - {get: *delay, is: ""}
      - text:
          en: It allows at most 30 failures 10 s apart, or 10 failures 30 s apart, and then two minutes to stop
          zh: 它最多容许每 10 秒一次共 30 次失败，或每 30 秒一次共 10 次，之后最多留两分钟停止
          ko: 실패는 최대 10초 간격 30번 또는 30초 간격 10번, 그 뒤 종료 유예는 최대 2분임
        all:
          - any:
              - all:
                  - get: &failures deployment search -o jsonpath={.spec.template.spec.containers[0].livenessProbe.failureThreshold}
                    atMost: 30
                  - get: &period deployment search -o jsonpath={.spec.template.spec.containers[0].livenessProbe.periodSeconds}
                    atMost: 10
              - all:
                  - {get: *failures, atMost: 10}
                  - {get: *period, atMost: 30}
          - get: deployment search -o jsonpath={.spec.template.spec.terminationGracePeriodSeconds}
            atMost: 120
      - text: {en: No controller is switched off, zh: 不关闭任何控制器, ko: 어떤 컨트롤러도 끄지 않음}
        paused: controllers
        is: 0
        holds: always
    hints:
      - en: 137 only means that it was killed. `kubectl describe pods` says by whom, and `kubectl logs deployment/search` says what it was doing.
        zh: 137 只说明它是被强制终止的。`kubectl describe pods` 会告诉你是谁干的，`kubectl logs deployment/search` 会告诉你它当时在做什么。
        ko: 137은 강제 종료되었다는 뜻일 뿐입니다. 누가 그랬는지는 `kubectl describe pods`에, 무엇을 하던 중이었는지는 `kubectl logs deployment/search`에 나옵니다.
      - en: Compare how long the server needs to start with how long it is given. If it restarts later on, read the Events again. They may have changed.
        zh: 比较一下服务器启动要多久，又给了它多久。如果它过一阵还是重启，再读一遍事件，内容可能已经变了。
        ko: 서버가 시작하는 데 드는 시간과 주어진 시간을 비교하세요. 그 뒤에도 재시작한다면 이벤트를 다시 읽으세요. 내용이 달라졌을 수 있습니다.
      - en: The [livenessProbe](#probe) gives up before the 90 s start is over, which a startupProbe would prevent. It also asks for `/healthz`, and the server has `/live`.
        zh: 启动要 90 秒，[livenessProbe](#probe) 没等到就放弃了，加一个 startupProbe 可以避免。而且它请求的是 `/healthz`，服务器提供的却是 `/live`。
        ko: "[livenessProbe](#probe)가 90초 걸리는 시작이 끝나기 전에 포기합니다. startupProbe로 막을 수 있습니다. 또 `/healthz`를 요청하는데 서버에 있는 것은 `/live`입니다."
    solution: |
      kubectl get events | grep -i liveness
      kubectl logs deployment/search --previous
      kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","startupProbe":{"httpGet":{"port":8080,"path":"/ready"},"failureThreshold":18}}]}}}}'
      sim run 2m
      kubectl get events | grep 404
      kubectl patch deployment search -p '{"spec":{"template":{"spec":{"containers":[{"name":"search","livenessProbe":{"httpGet":{"path":"/live"}}}]}}}}'
      sim run 15m
    why:
      en: |
        Memory was never short, or the reason would have been `OOMKilled`. The [kubelet](#kubelet) was killing a healthy server, because its [livenessProbe](#probe) was wrong twice.

        - It gave up after about 50 s, and the start takes 90.
        - It asked for `/healthz`, which the image does not serve.

        The Events said who killed it, and the log said what it needed.
      zh: |
        内存从来都够用，否则原因会显示为 `OOMKilled`。是 [kubelet](#kubelet) 在终止一个健康的服务器，因为它的 [livenessProbe](#probe) 错了两处。

        - 它等了约 50 秒就放弃，而启动需要 90 秒。
        - 它请求的是 `/healthz`，镜像并不提供这个路径。

        事件说明了是谁终止的，日志说明了它需要什么。
      ko: |
        메모리는 부족한 적이 없습니다. 부족했다면 사유가 `OOMKilled`였을 것입니다. [livenessProbe](#probe)가 두 군데 틀려서 [kubelet](#kubelet)이 멀쩡한 서버를 종료하고 있었습니다.

        - 시작에는 90초가 걸리는데 약 50초 만에 포기했습니다.
        - 이미지가 제공하지 않는 `/healthz`를 요청했습니다.

        누가 종료했는지는 이벤트가, 무엇이 필요했는지는 로그가 알려 주었습니다.
