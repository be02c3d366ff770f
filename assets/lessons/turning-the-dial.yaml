lesson: 1
id: turning-the-dial
title: {en: A thermostat that turns the dial, zh: 会转旋钮的恒温器, ko: 다이얼을 돌리는 온도 조절기}
steps:
  - panels: [controller, cluster]
    follow: deployment-controller
    setup: |
      kubectl apply -f autoscaler.yaml
      sim run 5s
      sim load shop 20
      sim run 35s
    predict:
      question:
        en: Two [pods](#pod) serve 20 requests a second, at 50% CPU. An [autoscaler](#autoscaler) aims for that 50%, and may use up to 8 pods. The load triples. How many pods are there in the end?
        zh: 两个 [Pod](#pod) 每秒处理 20 个请求，CPU 用量为 50%。[自动扩缩器](#autoscaler)的目标正是 50%，最多可以用 8 个 Pod。负载变成三倍后，最终有几个 Pod？
        ko: "[파드](#pod) 두 개가 CPU 50%로 초당 요청 20건을 처리합니다. [오토스케일러](#autoscaler)의 목표도 50%이고, 파드는 8개까지 쓸 수 있습니다. 부하가 세 배가 되면 파드는 결국 몇 개가 될까요?"
      choices: [3, 6, 8]
      answer: 6
      pods: app=shop
    say:
      en: The bar under the board is the autoscaler. Slide its **Load** to 60/s and press **Step**. Read what it measures, and look at the big dial. **Play** does the rest.
      zh: 节点下方的横条就是自动扩缩器。把它的**负载**滑到 60/秒，按**单步**。读一读它测到的数，再看看大旋钮。剩下的交给**播放**。
      ko: 보드 아래의 막대가 오토스케일러입니다. **부하**를 60/초로 밀고 **한 단계**를 누르세요. 측정값을 읽고 큰 다이얼을 보세요. 나머지는 **재생**에 맡기세요.
    goals:
      - text: {en: The load has been set to 60/s, zh: 负载已设为 60/秒, ko: 부하를 60/초로 설정함}
        load: shop
        is: 60
      - text: {en: The autoscaler wants three pods or more, zh: 自动扩缩器想要至少三个 Pod, ko: 오토스케일러가 파드를 세 개 이상 원함}
        get: hpa shop -o jsonpath={.status.desiredReplicas}
        atLeast: 3
      - text: {en: It measures 50% CPU, zh: 它测得的 CPU 用量为 50%, ko: CPU 측정값이 50%임}
        get: hpa shop -o jsonpath={.status.currentMetrics[0].resource.current.averageUtilization}
        is: 50
    hints:
      - en: It measures every 15 s, and needs more than one look. Leave the big dial to it.
        zh: 它每 15 秒测量一次，而且不止要测一次。大旋钮交给它来转。
        ko: 15초마다 측정하며, 한 번으로는 끝나지 않습니다. 큰 다이얼은 오토스케일러에 맡기세요.
    solution: |
      sim load shop 60
      kubectl wait deployment/shop --for=jsonpath={.status.readyReplicas}=4 --timeout=2m
      kubectl wait deployment/shop --for=jsonpath={.status.readyReplicas}=6 --timeout=2m
      sim run 30s
    why:
      en: 2 pods × 150% ÷ 50% = 6. The HorizontalPodAutoscaler works this out every 15 s, and climbs in limited steps. It creates no pod. It writes [`replicas`](#replica) on the Deployment, just as you would, and the loops that you know do the rest.
      zh: 2 个 Pod × 150% ÷ 50% = 6。HorizontalPodAutoscaler 每 15 秒算一次，每次上调的幅度有限。它不创建 Pod，只是像你一样修改 Deployment 的 [`replicas`](#replica)，剩下的由你已经认识的那些循环完成。
      ko: 파드 2개 × 150% ÷ 50% = 6입니다. HorizontalPodAutoscaler는 15초마다 이 계산을 하고, 한 번에 올리는 폭에는 한도가 있습니다. 파드를 직접 만들지는 않습니다. 여러분처럼 Deployment의 [`replicas`](#replica)를 고칠 뿐이고, 나머지는 이미 아는 루프들이 합니다.

  - follow: deployment-controller
    setup: |
      sim load shop 60
      sim run 30s
    predict:
      question:
        en: The rush is over. The load falls to 10/s, and the autoscaler's minimum of two pods would be plenty. How long until there are two?
        zh: 高峰过去了。负载降到 10/秒，只用自动扩缩器的下限两个 Pod 就绰绰有余。多久之后才会减到两个？
        ko: 붐비는 시간이 끝났습니다. 부하가 10/초로 떨어져, 오토스케일러의 최솟값인 파드 두 개로도 넉넉합니다. 두 개가 되기까지 얼마나 걸릴까요?
      choices:
        - text: {en: 15 s at most, zh: 最多 15 秒, ko: 길어야 15초}
          value: 15
          atMost: 29
        - text: {en: About a minute, zh: 大约一分钟, ko: 약 1분}
          value: 60
          atLeast: 30
          atMost: 179
        - text: {en: About five minutes, zh: 大约五分钟, ko: 약 5분}
          value: 300
          atLeast: 180
      answer: 300
      elapsed: seconds
    say:
      en: Slide **Load** down to 10/s and press **Step**. Read what the autoscaler measures, and look at the dial. Then press **Play**, and **Skip wait**.
      zh: 把**负载**滑到 10/秒，按**单步**。读一读自动扩缩器测到的数，再看看旋钮。然后按**播放**，再按**跳过等待**。
      ko: "**부하**를 10/초로 내리고 **한 단계**를 누르세요. 오토스케일러의 측정값을 읽고 다이얼을 보세요. 그런 다음 **재생**과 **대기 건너뛰기**를 누르세요."
    goals:
      - text: {en: The autoscaler wants fewer than six pods, zh: 自动扩缩器想要的 Pod 少于六个, ko: 오토스케일러가 파드를 여섯 개보다 적게 원함}
        get: hpa shop -o jsonpath={.status.desiredReplicas}
        atMost: 5
      - text: {en: There are two pods, zh: 有两个 Pod, ko: 파드가 두 개임}
        pods: app=shop
        is: 2
    hints:
      - en: The bar counts down. While it does, **Step** skips to the end of the wait.
        zh: 横条上有倒计时。这时按**单步**会直接跳到等待结束。
        ko: 막대에 카운트다운이 나옵니다. 그동안 **한 단계**를 누르면 대기가 끝날 때로 건너뜁니다.
    solution: |
      sim load shop 10
      sim run 30s
      kubectl wait deployment/shop --for=jsonpath={.status.replicas}=2 --timeout=10m
    why:
      en: The formula asked for fewer at the very next look. But on the way down, the autoscaler uses its highest result of the last five minutes. A lull may be brief, and spare pods cost less than a shop that is too small when the rush returns.
      zh: 下一次测量时，算式的结果就已经变小了。但缩容时，自动扩缩器采用最近五分钟里最高的结果。低谷可能很短暂，多留几个 Pod，总好过高峰再来时不够用。
      ko: 계산 결과는 바로 다음 측정에서 이미 줄었습니다. 하지만 줄일 때 오토스케일러는 최근 5분의 결과 중 가장 큰 값을 씁니다. 한산함은 잠깐일 수 있고, 파드가 조금 남는 편이 다시 붐빌 때 모자라는 것보다 낫기 때문입니다.

  - follow: deployment-controller
    setup: |
      kubectl apply -f autoscaler.yaml
      sim load shop 60
      sim run 90s
    predict:
      question:
        en: Six pods serve 60/s, at 50% CPU. The [template](#template) [requests](#request) `200m` for each, a fifth of a CPU. You make that `600m`, and the load stays. How many pods are there in the end?
        zh: 六个 Pod 每秒处理 60 个请求，CPU 用量为 50%。[模板](#template)中每个 Pod 的 CPU [请求量](#request)是 `200m`，即五分之一个 CPU。你把它改成 `600m`，负载不变。最终有几个 Pod？
        ko: 파드 여섯 개가 CPU 50%로 초당 60건을 처리합니다. [템플릿](#template)의 CPU [요청량](#request)은 파드마다 `200m`, 즉 CPU의 5분의 1입니다. 부하는 그대로 두고 이를 `600m`로 바꾸면 파드는 결국 몇 개가 될까요?
      choices: [2, 6, 8]
      answer: 2
      pods: app=shop
    say:
      en: |
        Raise the CPU request, and read the new percentage in the bar. Then press **Play**, and **Skip wait**.

        ```sh
        kubectl set resources deployment/shop --requests=cpu=600m
        sim run 45s
        ```
      zh: |
        调高 CPU 请求量，看看横条上新的百分比。然后按**播放**，再按**跳过等待**。

        ```sh
        kubectl set resources deployment/shop --requests=cpu=600m
        sim run 45s
        ```
      ko: |
        CPU 요청량을 올리고 막대에서 새 백분율을 읽어 보세요. 그런 다음 **재생**과 **대기 건너뛰기**를 누르세요.

        ```sh
        kubectl set resources deployment/shop --requests=cpu=600m
        sim run 45s
        ```
    goals:
      - text: {en: The template requests `600m`, zh: 模板的请求量是 `600m`, ko: 템플릿의 요청량이 `600m`임}
        get: deployment shop -o jsonpath={.spec.template.spec.containers[0].resources.requests.cpu}
        is: 600m
      - text: {en: The autoscaler wants fewer than six pods, zh: 自动扩缩器想要的 Pod 少于六个, ko: 오토스케일러가 파드를 여섯 개보다 적게 원함}
        get: hpa shop -o jsonpath={.status.desiredReplicas}
        atMost: 5
      - text: {en: It measures 50% CPU, zh: 它测得的 CPU 用量为 50%, ko: CPU 측정값이 50%임}
        get: hpa shop -o jsonpath={.status.currentMetrics[0].resource.current.averageUtilization}
        is: 50
    hints:
      - en: The five minutes apply here too. Leave the load at 60/s.
        zh: 这里同样要等五分钟。负载保持在 60/秒。
        ko: 여기서도 5분을 기다립니다. 부하는 60/초로 두세요.
    solution: |
      kubectl set resources deployment/shop --requests=cpu=600m
      sim run 45s
      kubectl wait deployment/shop --for=jsonpath={.status.replicas}=2 --timeout=10m
      sim run 30s
    why:
      en: The percentage is of the pod's CPU request, not of its node. Each pod used about `100m`. That is half of `200m`, but only a sixth of `600m`, so the same work now fits in two pods. Changing the request changes what 50% means.
      zh: 这个百分比是相对于 Pod 的 CPU 请求量而言的，与节点无关。每个 Pod 原本用掉约 `100m`，这是 `200m` 的一半，却只是 `600m` 的六分之一，所以同样的工作现在两个 Pod 就装得下。改了请求量，也就改了 50% 的含义。
      ko: 백분율의 기준은 노드가 아니라 파드의 CPU 요청량입니다. 파드마다 약 `100m`를 쓰고 있었습니다. `200m`의 절반이지만 `600m`의 6분의 1이므로, 같은 일이 이제 파드 두 개에 들어갑니다. 요청량을 바꾸면 50%의 뜻이 바뀝니다.

  - follow: deployment-controller
    setup: |
      sim load shop 0
      kubectl delete hpa,deployment --all
      grep -v -E 'resources:|requests:|cpu: 200m' autoscaler.yaml | kubectl apply -f -
      sim run 5s
      sim load shop 20
    predict:
      question:
        en: Two pods again, but this template has no CPU request at all. The load triples. How many pods are there a minute later?
        zh: 又是两个 Pod，但这次模板里根本没有 CPU 请求量。负载变成三倍，一分钟后有几个 Pod？
        ko: 다시 파드 두 개지만, 이번 템플릿에는 CPU 요청량이 아예 없습니다. 부하가 세 배가 되면 1분 뒤 파드는 몇 개일까요?
      choices:
        - text: {en: "6, as before", zh: 6 个，和之前一样, ko: 아까처럼 6개}
          value: 6
        - text: {en: Still 2, zh: 还是 2 个, ko: 그대로 2개}
          value: 2
        - text: {en: "8, the most allowed", zh: 8 个，达到上限, ko: 최대치인 8개}
          value: 8
      answer: 2
      pods: app=shop
    say:
      en: |
        Slide **Load** to 60/s. Then let a minute pass, and read what the autoscaler says.

        ```sh
        sim run 1m
        ```
      zh: |
        把**负载**滑到 60/秒。然后让时间过去一分钟，看看自动扩缩器怎么说。

        ```sh
        sim run 1m
        ```
      ko: |
        **부하**를 60/초로 미세요. 그런 다음 1분을 흘려보내고 오토스케일러가 뭐라고 하는지 읽어 보세요.

        ```sh
        sim run 1m
        ```
    goals:
      - text: {en: The load has been set to 60/s, zh: 负载已设为 60/秒, ko: 부하를 60/초로 설정함}
        load: shop
        is: 60
      - text: {en: A minute has passed since, zh: 此后已过去一分钟, ko: 그 뒤로 1분이 지남}
        waited: seconds
        atLeast: 60
    hints:
      - en: Move the slider before you run the command.
        zh: 先移动滑块，再运行命令。
        ko: 슬라이더를 옮긴 뒤에 명령을 실행하세요.
    solution: |
      sim load shop 60
      sim run 1m
    given:
      - text: {en: The autoscaler has no reading, zh: 自动扩缩器没有读数, ko: 오토스케일러에 측정값이 없음}
        get: hpa shop -o 'jsonpath={.status.conditions[?(@.type=="ScalingActive")].reason}'
        is: FailedGetResourceMetric
    why:
      en: With no CPU request there is no percentage, and with no reading this thermostat leaves the dial alone. Nothing was refused, so it is easy to miss. When `kubectl get hpa` keeps showing `<unknown>`, check that every container has a CPU request.
      zh: 没有请求量就算不出百分比，而没有读数，这个恒温器就不会去动旋钮。整个过程没有任何操作被拒绝，所以很容易漏掉。如果 `kubectl get hpa` 一直显示 `<unknown>`，请检查是否每个容器都设置了 CPU 请求量。
      ko: 요청량이 없으면 백분율도 없고, 측정값이 없으면 이 온도 조절기는 다이얼을 건드리지 않습니다. 거부된 것이 없어서 놓치기 쉽습니다. `kubectl get hpa`에 계속 `<unknown>`이 나오면 모든 컨테이너에 CPU 요청량이 있는지 확인하세요.
