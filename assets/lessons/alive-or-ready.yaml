lesson: 1
id: alive-or-ready
title: {en: "Alive, or ready?", zh: 活着，还是就绪？, ko: "살아 있나, 준비됐나?"}
files:
  ready.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: shop}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: shop}
      template:
        metadata:
          labels: {app: shop}
        spec:
          containers:
          - name: shop
            image: shop:v1
            readinessProbe:
              httpGet: {port: 80}
              periodSeconds: 2
  alive.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: shop}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: shop}
      template:
        metadata:
          labels: {app: shop}
        spec:
          containers:
          - name: shop
            image: shop:v1
            readinessProbe:
              httpGet: {port: 80}
              periodSeconds: 2
            livenessProbe:
              httpGet: {port: 80}
              periodSeconds: 5
  slow.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: shop}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: shop}
      template:
        metadata:
          labels: {app: shop}
        spec:
          containers:
          - name: shop
            image: shop:slow
            readinessProbe:
              httpGet: {port: 80}
              periodSeconds: 2
            livenessProbe:
              httpGet: {port: 80}
              periodSeconds: 5
              failureThreshold: 3
steps:
  - panels: [editor, cluster]
    open: ready.yaml
    follow: kubelet
    setup: |
      kubectl apply -f ready.yaml
      kubectl expose rs shop --port=80
      sim run 5s
      sim load shop 10
    predict:
      question:
        en: A [`readinessProbe`](#probe) has the [kubelet](#kubelet) send each [pod](#pod) a test request every 2 s. One pod's program keeps running, but answers only with errors. What has become of it 20 s later?
        zh: "[`readinessProbe`](#probe)（就绪探针）让 [kubelet](#kubelet) 每 2 秒向每个 [Pod](#pod) 发一个测试请求。某个 Pod 的程序还在运行，却只返回错误。20 秒后它会怎样？"
        ko: "[`readinessProbe`](#probe)(준비성 프로브)가 있으면 [kubelet](#kubelet)이 2초마다 각 [파드](#pod)에 시험 요청을 보냅니다. 한 파드의 프로그램이 계속 실행되면서 오류로만 응답합니다. 20초 뒤 그 파드는 어떻게 되어 있을까요?"
      choices:
        - text: {en: It has been restarted, zh: 已被重启, ko: 재시작됨}
          value: restarted
        - text: {en: It has been replaced, zh: 已被替换, ko: 교체됨}
          value: replaced
        - text: {en: "It runs on, and gets no traffic", zh: 继续运行，但收不到流量, ko: 계속 실행되지만 트래픽을 받지 않음}
          value: 2/3
      answer: 2/3
      get: rs shop -o jsonpath={.status.readyReplicas}/{.status.replicas}
    say:
      en: Users are sending requests through the [Service](#service). Click a pod's name, press **Make unhealthy**, then **Play**. Watch where the requests go.
      zh: 用户正通过 [Service](#service) 发送请求。点击一个 Pod 的名称，按**使其不健康**，再按**播放**。看看请求都去了哪里。
      ko: 사용자들이 [Service](#service)를 통해 요청을 보내고 있습니다. 파드 이름을 클릭하고 **비정상으로 만들기**를 누른 뒤 **재생**을 누르세요. 요청이 어디로 가는지 지켜보세요.
    goals:
      - text: {en: You have made a pod unhealthy, zh: 你已让一个 Pod 变得不健康, ko: 파드 하나를 비정상으로 만듦}
        ran: unhealthy
        atLeast: 1
      - text: {en: 20 s have passed since, zh: 此后已过去 20 秒, ko: 그 뒤로 20초가 지남}
        waited: seconds
        atLeast: 20
    hints:
      - en: Do it to one pod only, and let **Play** run.
        zh: 只对一个 Pod 这样做，然后让**播放**继续。
        ko: 파드 하나에만 하고, **재생**을 그대로 두세요.
    solution: |
      sim unhealthy $(kubectl get pods -o name | head -1)
      sim run 3s
      sim run 20s
    given:
      - text: {en: No container has restarted, zh: 没有容器重启过, ko: 재시작된 컨테이너가 없음}
        restarts: app=shop
        is: 0
    values:
      failed: {failed: requests}
    why:
      en: After three failed probes in a row the pod was no longer [Ready](#ready), and the Service left it out. Until then, {failed} requests failed. Readiness only steers traffic. Nothing restarts the pod, and the ReplicaSet still counts it.
      zh: 连续三次探测失败后，这个 Pod 不再[就绪](#ready)，Service 便绕开了它。在此之前有 {failed} 个请求失败。就绪探针只管流量的去向。没有谁会重启这个 Pod，ReplicaSet 也仍然把它算在内。
      ko: 프로브가 세 번 연속 실패하자 파드는 [준비](#ready) 상태에서 벗어났고, Service는 그 파드를 뺐습니다. 그때까지 요청 {failed}건이 실패했습니다. 준비성 프로브는 트래픽의 방향만 정합니다. 아무도 파드를 재시작하지 않고, ReplicaSet은 여전히 그 파드를 셉니다.

  - open: alive.yaml
    follow: kubelet
    setup: |
      sim load shop 0
      kubectl delete rs,pods --all --force
      kubectl apply -f alive.yaml
      sim run 5s
      sim load shop 10
    predict:
      question:
        en: These pods have a `livenessProbe` too. It sends the same request, every 5 s. Again one program answers only with errors. What happens this time?
        zh: 这些 Pod 还带有 `livenessProbe`（存活探针），它每 5 秒发一次同样的请求。又有一个程序只返回错误。这一次会怎样？
        ko: 이 파드들에는 `livenessProbe`(활성 프로브)도 있습니다. 같은 요청을 5초마다 보냅니다. 또 한 프로그램이 오류로만 응답합니다. 이번에는 어떻게 될까요?
      choices:
        - text: {en: Its container is restarted, zh: 它的容器被重启, ko: 컨테이너가 재시작됨}
          value: 1
          atLeast: 1
        - text: {en: The pod is replaced, zh: Pod 被替换, ko: 파드가 교체됨}
          value: replaced
        - text: {en: The same as before, zh: 和刚才一样, ko: 아까와 같음}
          value: 0
      answer: 1
      restarts: app=shop
    say:
      en: Click a pod's name, press **Make unhealthy**, then **Play**. Its details count the failures of each probe.
      zh: 点击一个 Pod 的名称，按**使其不健康**，再按**播放**。它的详情里会显示每个探针失败了几次。
      ko: 파드 이름을 클릭하고 **비정상으로 만들기**를 누른 뒤 **재생**을 누르세요. 상세 정보에 프로브별 실패 횟수가 나옵니다.
    goals:
      - text: {en: You have made a pod unhealthy, zh: 你已让一个 Pod 变得不健康, ko: 파드 하나를 비정상으로 만듦}
        ran: unhealthy
        atLeast: 1
      - text: {en: 20 s have passed since, zh: 此后已过去 20 秒, ko: 그 뒤로 20초가 지남}
        waited: seconds
        atLeast: 20
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=shop
        is: 3
    hints:
      - en: Do not press **Crash**. The program has to keep running.
        zh: 不要按**使其崩溃**。程序必须保持运行。
        ko: "**크래시**는 누르지 마세요. 프로그램은 계속 실행되어야 합니다."
    solution: |
      sim unhealthy $(kubectl get pods -o name | head -1)
      sim run 8s
      sim run 15s
    why:
      en: Readiness took the traffic away first. Then liveness failed three times, so the kubelet stopped the container and started a new one in the same pod. Readiness asks "should it get requests now?" Liveness asks "does it need a restart?"
      zh: 就绪探针先把流量引开。接着存活探针失败了三次，于是 kubelet 停掉容器，在同一个 Pod 里启动了新的。就绪探针问的是“现在该给它请求吗？”，存活探针问的是“它需要重启吗？”
      ko: 먼저 준비성 프로브가 트래픽을 돌렸습니다. 이어서 활성 프로브가 세 번 실패하자 kubelet이 컨테이너를 멈추고 같은 파드에서 새로 시작했습니다. 준비성 프로브는 "지금 요청을 받아도 되는가?"를, 활성 프로브는 "재시작이 필요한가?"를 묻습니다.

  - open: slow.yaml
    follow: kubelet
    setup: |
      sim load shop 0
      kubectl delete rs,pods --all --force
      sim settle
    predict:
      question:
        en: The next version, `shop:slow`, has no bug, but needs 20 s to start answering. The probes are the same. When are its pods Ready?
        zh: 下一个版本 `shop:slow` 没有缺陷，只是启动 20 秒后才能响应。探针不变。它的 Pod 什么时候就绪？
        ko: 다음 버전 `shop:slow`는 버그가 없지만 응답을 시작하기까지 20초가 걸립니다. 프로브는 그대로입니다. 파드는 언제 준비될까요?
      choices:
        - text: {en: After about 20 s, zh: 大约 20 秒后, ko: 약 20초 뒤}
          value: 3
        - text: {en: Never, zh: 永远不会, ko: 끝내 준비되지 않음}
          value: 0
        - text: {en: After a restart or two, zh: 重启一两次之后, ko: 한두 번 재시작한 뒤}
          value: later
      answer: 0
      ready: app=shop
    say:
      en: |
        Open the shop, let the users in, and press **Play**. Watch the pods try to warm up. **Skip wait** hurries them along.

        ```sh
        kubectl apply -f slow.yaml
        sim load shop 10
        ```
      zh: |
        让商店开张，放用户进来，然后按**播放**。看着 Pod 尝试预热。按**跳过等待**可以快进。

        ```sh
        kubectl apply -f slow.yaml
        sim load shop 10
        ```
      ko: |
        가게를 열고 사용자를 들인 뒤 **재생**을 누르세요. 파드가 준비하려 애쓰는 모습을 지켜보세요. **대기 건너뛰기**로 빨리 넘길 수 있습니다.

        ```sh
        kubectl apply -f slow.yaml
        sim load shop 10
        ```
    goals:
      - text: {en: There are three pods, zh: 共有三个 Pod, ko: 파드가 세 개임}
        pods: app=shop
        is: 3
      - text: {en: A minute has passed since, zh: 此后已过去一分钟, ko: 그 뒤로 1분이 지남}
        waited: seconds
        atLeast: 60
    hints:
      - en: Leave the file as it is for now.
        zh: 暂时不要改动文件。
        ko: 파일은 아직 그대로 두세요.
    solution: |
      kubectl apply -f slow.yaml
      sim load shop 10
      sim run 20s
      sim run 45s
    given:
      - text: {en: The containers keep being restarted, zh: 容器一再被重启, ko: 컨테이너가 계속 재시작됨}
        restarts: app=shop
        atLeast: 3
    why:
      en: To the liveness probe, a program that is starting looks dead. The third failure comes within 15 s, so the kubelet stops every container before its 20 s are up, and each restart begins from nothing. The program is fine. The probe is the outage.
      zh: 在存活探针看来，正在启动的程序和死掉的没有区别。第三次失败在 15 秒之内就会到来，所以每个容器还没满 20 秒就被 kubelet 停掉，而每次重启都要从头开始。程序没有问题，造成故障的是探针。
      ko: 활성 프로브의 눈에는 시작 중인 프로그램도 죽은 것처럼 보입니다. 세 번째 실패가 15초 안에 나오므로 kubelet은 20초가 되기 전에 모든 컨테이너를 멈추고, 재시작하면 처음부터 다시 해야 합니다. 프로그램은 멀쩡합니다. 장애의 원인은 프로브입니다.

  - open: slow.yaml
    follow: kubelet
    say:
      en: End the outage. Keep the image and both probes, but give the shop time to start. Change the file and press **Apply**. Remember which pods a changed [template](#template) reaches.
      zh: 结束这次故障。保留镜像和两个探针，但要给商店留出启动的时间。修改文件，按**应用**。别忘了修改后的[模板](#template)会影响哪些 Pod。
      ko: 장애를 끝내세요. 이미지와 두 프로브는 그대로 두고, 가게가 시작할 시간을 주세요. 파일을 고치고 **적용**을 누르세요. 바뀐 [템플릿](#template)이 어느 파드에 반영되는지 잊지 마세요.
    goals:
      - text: {en: Three pods get traffic, zh: 三个 Pod 接收流量, ko: 파드 세 개가 트래픽을 받음}
        pods: app=shop
        behind: shop
        is: 3
      - text: {en: They run `shop:slow`, zh: 它们运行 `shop:slow`, ko: "`shop:slow`를 실행함"}
        pods: app=shop
        image: shop:slow
        is: 3
      - text: {en: They have both probes, zh: 它们带有两个探针, ko: 두 프로브가 모두 있음}
        all:
          - get: pods -l app=shop -o 'jsonpath={.items[*].spec.containers[?(@.livenessProbe)].name}'
            is: shop shop shop
          - get: pods -l app=shop -o 'jsonpath={.items[*].spec.containers[?(@.readinessProbe)].name}'
            is: shop shop shop
    hints:
      - en: The last line says how many failures in a row it takes. They come 5 s apart, and the shop needs 20 s. Try 9.
        zh: 最后一行规定了要连续失败几次才算数。每次间隔 5 秒，而商店需要 20 秒。试试 9。
        ko: 마지막 줄은 몇 번 연속 실패해야 하는지를 정합니다. 간격은 5초이고 가게에는 20초가 필요합니다. 9로 해 보세요.
      - en: Only new pods get the new probe. Delete all three with their ×, then press **Play**.
        zh: 只有新 Pod 才会带上新的探针。用 × 把三个都删除，然后按**播放**。
        ko: 새 프로브는 새 파드에만 들어갑니다. ×로 세 개를 모두 삭제하고 **재생**을 누르세요.
    solution: |
      sed -i 's/failureThreshold: 3/failureThreshold: 9/' slow.yaml
      kubectl apply -f slow.yaml
      kubectl delete pods -l app=shop --wait=false
      sim run 35s
    why:
      en: Left alone for long enough, the shop opens. Make liveness the patient probe, since traffic is easily sent back and a restart cannot be undone. For a slow start there is also a third kind, the `startupProbe`. It holds the other two back until it has passed once.
      zh: 只要留足时间，商店就能开张。存活探针要更有耐心，因为流量随时可以再引回来，重启却无法撤销。针对启动慢的程序还有第三种探针，即 `startupProbe`（启动探针）：在它通过一次之前，另外两个探针都不会执行。
      ko: 충분히 기다려 주면 가게는 문을 엽니다. 트래픽은 쉽게 되돌릴 수 있지만 재시작은 되돌릴 수 없으니 활성 프로브는 느긋하게 잡으세요. 느린 시작을 위한 세 번째 종류인 `startupProbe`(스타트업 프로브)도 있습니다. 한 번 통과할 때까지 다른 두 프로브를 미뤄 줍니다.
