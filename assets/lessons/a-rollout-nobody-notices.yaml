lesson: 1
id: a-rollout-nobody-notices
title: {en: A rollout that nobody notices, zh: 无人察觉的上线, ko: 아무도 모르게 끝나는 롤아웃}
files:
  probed.yaml: |
    apiVersion: apps/v1
    kind: Deployment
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
steps:
  - panels: [controller, cluster]
    follow: deployment-controller
    setup: |
      kubectl apply -f shop.yaml
      sim settle
      sim load shop 10
    predict:
      question:
        en: Users send the shop 10 requests a second. You [roll out](#rollout) a version that needs 20 s to start, one [pod](#pod) at a time. The pods have no [probes](#probe). How many requests fail?
        zh: 用户每秒向商店发送 10 个请求。你[上线](#rollout)一个需要 20 秒才能启动的版本，每次替换一个 [Pod](#pod)。这些 Pod 没有[探针](#probe)。会有多少请求失败？
        ko: 사용자들이 가게에 초당 10건의 요청을 보냅니다. 시작에 20초가 걸리는 버전을 [파드](#pod) 하나씩 [롤아웃](#rollout)합니다. 파드에는 [프로브](#probe)가 없습니다. 요청은 얼마나 실패할까요?
      choices:
        - text: {en: None, zh: 一个也没有, ko: 하나도 없음}
          value: 0
        - text: {en: A handful, zh: 寥寥几个, ko: 몇 건 정도}
          value: 5
          atLeast: 1
          atMost: 99
        - text: {en: "All of them, for almost 20 s", zh: 全部失败，持续将近 20 秒, ko: 거의 20초 동안 전부}
          value: 200
          atLeast: 100
      answer: 200
      failed: requests
    say:
      en: |
        Ship it and press **Play**. Watch the requests that rise from the [Service](#service), and compare them with what the dial says.

        ```sh
        kubectl set image deployment/shop shop=shop:slow
        ```
      zh: |
        发布它，然后按**播放**。看看从 [Service](#service) 升起的请求，再对照旋钮上的显示。

        ```sh
        kubectl set image deployment/shop shop=shop:slow
        ```
      ko: |
        배포하고 **재생**을 누르세요. [Service](#service)에서 올라가는 요청을 보면서 다이얼의 표시와 비교해 보세요.

        ```sh
        kubectl set image deployment/shop shop=shop:slow
        ```
    goals:
      - &slow
        text: {en: All three pods run `shop:slow`, zh: 三个 Pod 都运行 `shop:slow`, ko: 파드 세 개가 모두 `shop:slow`를 실행함}
        get: pods -l app=shop -o jsonpath={.items[*].spec.containers[0].image}
        is: shop:slow shop:slow shop:slow
      - text: {en: 25 s have passed since, zh: 此后已过去 25 秒, ko: 그 뒤로 25초가 지남}
        waited: seconds
        atLeast: 25
    hints:
      - en: Green dots are served, and red dashes fail. The Service's bar counts both.
        zh: 绿点是成功的请求，红色短线是失败的请求。Service 的横条上有两者的计数。
        ko: 초록 점은 성공한 요청, 빨간 선은 실패한 요청입니다. Service 막대에 둘 다 집계됩니다.
    solution: |
      kubectl set image deployment/shop shop=shop:slow
      sim settle
      sim run 25s
    values:
      failed: {failed: requests}
    why:
      en: "{failed} requests failed, yet the Deployment never had fewer than three available pods. Without a probe, a pod is [Ready](#ready) as soon as its container runs. So all the old pods were gone within seconds, before any new one could answer."
      zh: "{failed} 个请求失败了，而 Deployment 看到的可用 Pod 从未少于三个。没有探针时，容器一运行，Pod 就算[就绪](#ready)。于是旧 Pod 在几秒内就全被撤掉，那时新 Pod 还一个都不能响应。"
      ko: Deployment가 보기에 사용 가능한 파드는 늘 세 개 이상이었는데도 요청 {failed}건이 실패했습니다. 프로브가 없으면 컨테이너가 실행되자마자 파드는 [준비](#ready) 상태가 됩니다. 그래서 새 파드가 하나도 응답하지 못할 때, 옛 파드는 몇 초 만에 모두 사라졌습니다.

  - panels: [editor, cluster]
    open: probed.yaml
    follow: deployment-controller
    setup: &probed |
      sim load shop 0
      kubectl delete deployment,rs,pods --all --force
      sed 's/image: .*/image: shop:v1/' probed.yaml | kubectl apply -f -
      sim run 5s
      sim load shop 10
    predict:
      question:
        en: The shop is back on v1, now with a `readinessProbe`. You roll out the same slow version. How long does that take?
        zh: 商店回到了 v1，这次带有 `readinessProbe`。你再次上线那个启动慢的版本。这要花多久？
        ko: 가게는 v1으로 돌아왔고, 이제 `readinessProbe`가 있습니다. 아까의 느린 버전을 다시 롤아웃합니다. 얼마나 걸릴까요?
      choices:
        - text: {en: "A few seconds, as before", zh: 和刚才一样，几秒钟, ko: 아까처럼 몇 초}
          value: 4
          atMost: 14
        - text: {en: About a minute, zh: 大约一分钟, ko: 약 1분}
          value: 65
          atLeast: 45
        - text: {en: About 20 s, zh: 大约 20 秒, ko: 약 20초}
          value: 20
          atLeast: 15
          atMost: 44
      answer: 65
      elapsed: seconds
    say:
      en: Change the image to `shop:slow`, press **Apply**, then **Play**. See when each new pod gets its first request.
      zh: 把镜像改为 `shop:slow`，按**应用**，再按**播放**。看看每个新 Pod 什么时候收到第一个请求。
      ko: 이미지를 `shop:slow`로 바꾸고 **적용**을 누른 뒤 **재생**을 누르세요. 새 파드가 언제 첫 요청을 받는지 보세요.
    goals:
      - *slow
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=shop
        is: 3
      - text: {en: No request fails, zh: 没有请求失败, ko: 실패하는 요청이 없음}
        failed: requests
        atLeast: 1
        holds: never
    hints:
      - en: Leave the probe as it is. **Skip wait** shortens a countdown.
        zh: 探针保持不变。按**跳过等待**可以略过倒计时。
        ko: 프로브는 그대로 두세요. **대기 건너뛰기**로 카운트다운을 넘길 수 있습니다.
    solution: |
      sed -i s/shop:v1/shop:slow/ probed.yaml
      kubectl apply -f probed.yaml
      kubectl rollout status deployment/shop
      sim settle
    why:
      en: |
        Three times 20 s, and no request failed. Each old pod served until a new one had passed its probe.

        A real cluster also takes a moment to stop sending to a pod that is shutting down. A short `preStop` sleep covers that.
      zh: |
        一共花了三个 20 秒，没有一个请求失败。每个旧 Pod 都一直服务到有新 Pod 通过探测为止。

        在真实集群中，停止向正在关闭的 Pod 发送请求也需要一点时间。用 `preStop` 短暂休眠就能弥补这段空档。
      ko: |
        20초씩 세 번이 걸렸고, 실패한 요청은 없습니다. 옛 파드는 새 파드가 프로브를 통과할 때까지 요청을 처리했습니다.

        실제 클러스터에서는 종료 중인 파드로 요청을 그만 보내기까지도 잠깐 시간이 걸립니다. `preStop`에서 짧게 대기하면 그 틈을 메울 수 있습니다.

  - panels: [controller, cluster]
    follow: deployment-controller
    setup: *probed
    predict:
      question:
        en: The probe is still there. The next version starts, but answers every request with an error. How many of the users' requests fail?
        zh: 探针还在。下一个版本能启动，但对每个请求都返回错误。用户的请求会有多少失败？
        ko: 프로브는 그대로 있습니다. 다음 버전은 시작은 되지만 모든 요청에 오류로 응답합니다. 사용자의 요청은 얼마나 실패할까요?
      choices:
        - text: {en: None, zh: 一个也没有, ko: 하나도 없음}
          value: 0
        - text: {en: One in four, zh: 四分之一, ko: 넷 중 하나}
          value: quarter
        - text: {en: "All of them, in the end", zh: 最终全部失败, ko: 결국 전부}
          value: all
      answer: 0
      failed: requests
    say:
      en: |
        Ship it and press **Play**.

        ```sh
        kubectl set image deployment/shop shop=shop:unready
        ```
      zh: |
        发布它，然后按**播放**。

        ```sh
        kubectl set image deployment/shop shop=shop:unready
        ```
      ko: |
        배포하고 **재생**을 누르세요.

        ```sh
        kubectl set image deployment/shop shop=shop:unready
        ```
    goals:
      - text: {en: A pod runs `shop:unready`, zh: 有一个 Pod 运行 `shop:unready`, ko: 파드 하나가 `shop:unready`를 실행함}
        pods: app=shop
        image: shop:unready
        is: 1
      - text: {en: 30 s have passed since, zh: 此后已过去 30 秒, ko: 그 뒤로 30초가 지남}
        waited: seconds
        atLeast: 30
    hints:
      - en: Click the new pod's name to see what its probe says.
        zh: 点击新 Pod 的名称，看看它的探针怎么说。
        ko: 새 파드의 이름을 클릭해 프로브 결과를 확인하세요.
    solution: |
      kubectl set image deployment/shop shop=shop:unready
      sim run 30s
    given:
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=shop
        is: 3
    why:
      en: Only the probe ever saw the error. The new pod is never Ready, so the Service sends it nothing, and the Deployment may not remove an old one. The rollout stays stuck until you undo it or ship a fix.
      zh: 只有探针见过那个错误。新 Pod 始终没有就绪，所以 Service 不给它发请求，Deployment 也不能撤掉旧 Pod。上线会一直卡着，直到你回滚或发布修复。
      ko: 오류를 본 것은 프로브뿐입니다. 새 파드는 끝내 준비되지 않으므로 Service는 아무것도 보내지 않고, Deployment도 옛 파드를 없앨 수 없습니다. 되돌리거나 수정본을 배포할 때까지 롤아웃은 멈춰 있습니다.

  - follow: deployment-controller
    setup: |
      sim load shop 0
      kubectl delete deployment,rs,pods --all --force
      sim image add - <<'EOF'
      {names: [shop], tags: [leaky], server: {failsAfter: 30s}}
      EOF
      sed 's/image: .*/image: shop:v1/' probed.yaml | kubectl apply -f -
      sim run 5s
      sim load shop 10
    predict:
      question:
        en: One more version works for 30 s, and only then breaks. The probe is the same. How many of the three old pods survive?
        zh: 还有一个版本，头 30 秒一切正常，之后才坏掉。探针不变。三个旧 Pod 能留下几个？
        ko: 또 다른 버전은 처음 30초는 잘 돌다가 그 뒤에야 고장 납니다. 프로브는 그대로입니다. 옛 파드 세 개 중 몇 개가 남을까요?
      choices: [3, 2, 0]
      answer: 0
      pods: app=shop
      image: shop:v1
    say:
      en: |
        Ship it and press **Play**.

        ```sh
        kubectl set image deployment/shop shop=shop:leaky
        ```
      zh: |
        发布它，然后按**播放**。

        ```sh
        kubectl set image deployment/shop shop=shop:leaky
        ```
      ko: |
        배포하고 **재생**을 누르세요.

        ```sh
        kubectl set image deployment/shop shop=shop:leaky
        ```
    goals:
      - text: {en: The template's image is `shop:leaky`, zh: 模板中的镜像是 `shop:leaky`, ko: 템플릿의 이미지가 `shop:leaky`임}
        get: deployment shop -o jsonpath={.spec.template.spec.containers[0].image}
        is: shop:leaky
      - text: {en: 45 s have passed since, zh: 此后已过去 45 秒, ko: 그 뒤로 45초가 지남}
        waited: seconds
        atLeast: 45
    hints:
      - en: Keep watching after the rollout is over. **Skip wait** shortens a countdown.
        zh: 上线结束后继续观察。按**跳过等待**可以略过倒计时。
        ko: 롤아웃이 끝난 뒤에도 계속 지켜보세요. **대기 건너뛰기**로 카운트다운을 넘길 수 있습니다.
    solution: |
      kubectl set image deployment/shop shop=shop:leaky
      sim settle
      sim run 30s
      sim run 15s
    given:
      - text: {en: No pod is Ready, zh: 没有 Pod 就绪, ko: 준비된 파드가 없음}
        ready: app=shop
        is: 0
    why:
      en: "One passed probe was enough to remove an old pod. By the time the probes failed, none was left, and the shop is down. With `minReadySeconds: 60`, a new pod must stay Ready for a minute before an old one goes. A few requests would have failed, but all three would have survived."
      zh: "只要通过一次探测，就足以撤掉一个旧 Pod。等到探测失败时，旧 Pod 已经一个不剩，商店停摆了。如果给 Deployment 加上 `minReadySeconds: 60`，新 Pod 必须保持就绪一分钟，旧 Pod 才会被撤掉。那样会有少数请求失败，但三个旧 Pod 都能保住。"
      ko: "프로브를 한 번 통과한 것만으로 옛 파드 하나가 없어졌습니다. 프로브가 실패했을 때는 하나도 남지 않아 가게가 멈췄습니다. Deployment에 `minReadySeconds: 60`이 있으면 새 파드가 1분 동안 준비 상태를 유지해야 옛 파드가 없어집니다. 그랬다면 요청 몇 건은 실패해도 세 개 모두 남았을 것입니다."
