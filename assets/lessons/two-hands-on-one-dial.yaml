lesson: 1
id: two-hands-on-one-dial
title: {en: Two hands on one dial, zh: 两只手，一个旋钮, ko: 다이얼 하나에 손이 둘}
files:
  app.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
            - name: shop
              image: shop:v1
              resources:
                requests:
                  cpu: 200m
steps:
  - panels: [editor, controller, cluster]
    open: app.yaml
    follow: deployment-controller
    setup: |
      kubectl apply -f app.yaml
      kubectl expose deployment shop --port=80
      kubectl autoscale deployment shop --min=2 --max=8 --cpu=50%
      sim run 5s
      sim load shop 60
      sim run 71s
    predict:
      question:
        en: "`app.yaml` was applied with `replicas: 2`. Since then, an [autoscaler](#autoscaler) has turned the dial up to 6. You apply the same file again, unchanged. How many [pods](#pod) are deleted?"
        zh: "`app.yaml` 应用时写的是 `replicas: 2`。此后，[自动扩缩器](#autoscaler)把旋钮调到了 6。你原封不动地再应用一次这个文件。有几个 [Pod](#pod) 会被删除？"
        ko: "`app.yaml`은 `replicas: 2`로 적용되었고, 그 뒤 [오토스케일러](#autoscaler)가 다이얼을 6까지 올렸습니다. 같은 파일을 고치지 않고 다시 적용합니다. [파드](#pod)는 몇 개 삭제될까요?"
      choices:
        - text: {en: "None: the file has not changed", zh: 0 个：文件没有变, ko: "0개: 파일이 그대로입니다"}
          value: 0
        - text: {en: "None: the autoscaler owns the dial", zh: 0 个：旋钮归自动扩缩器管, ko: "0개: 다이얼은 오토스케일러의 것입니다"}
          value: owned
        - text: {en: Four, zh: 4 个, ko: 4개}
          value: 4
      answer: 4
      happened: deleted
      by: replicaset-controller
    say:
      en: Press **Apply**, and look at the dial. Then press **Play**, and watch the autoscaler's bar for half a minute.
      zh: 按**应用**，看看旋钮。然后按**播放**，观察自动扩缩器的横条半分钟。
      ko: "**적용**을 누르고 다이얼을 보세요. 그런 다음 **재생**을 누르고 오토스케일러의 막대를 30초쯤 지켜보세요."
    goals:
      - &applied
        text: {en: The file has been applied, zh: 文件已应用, ko: 파일을 적용함}
        printed: shop configured
        atLeast: 1
      - &refilled
        text: {en: New pods have been created, zh: 已创建新的 Pod, ko: 새 파드가 생성됨}
        happened: created
        by: replicaset-controller
        atLeast: 1
      - &six
        text: {en: Six pods are Ready, zh: 六个 Pod 已就绪, ko: 파드 여섯 개가 준비됨}
        ready: app=shop
        is: 6
    hints:
      - en: Leave the file and the load as they are. The autoscaler looks every 15 s.
        zh: 文件和负载都保持原样。自动扩缩器每 15 秒测量一次。
        ko: 파일과 부하는 그대로 두세요. 오토스케일러는 15초마다 측정합니다.
    solution: |
      kubectl apply -f app.yaml
      sim run 3s
      kubectl wait deployment/shop --for=jsonpath={.status.readyReplicas}=6 --timeout=2m
    why:
      en: Apply sets every field that the file names, edited or not. So two pods carried the load of six until the autoscaler turned the dial back. The last writer wins, and a pipeline that applies this file starts the same fight every time.
      zh: 应用文件时，会设置其中写到的每个字段，不管你有没有改过它。于是两个 Pod 扛起了六个的负载，直到自动扩缩器把旋钮转回去。谁最后写入，谁说了算。流水线每应用一次这个文件，这场争夺就重演一次。
      ko: 적용은 고쳤든 아니든 파일에 적힌 필드를 모두 설정합니다. 그래서 오토스케일러가 다이얼을 되돌릴 때까지 파드 두 개가 여섯 개 몫의 부하를 떠안았습니다. 마지막에 쓴 쪽이 이기므로, 파이프라인이 이 파일을 적용할 때마다 같은 다툼이 벌어집니다.

  - open: app.yaml
    follow: deployment-controller
    setup: |
      sim load shop 60
      sim run 30s
    predict:
      question:
        en: The cure is to take your hand off the dial. With 6 pods running, you delete the `replicas` line and apply the file. How many pods are deleted?
        zh: 解决办法是把你的手从旋钮上拿开。现在有 6 个 Pod 在运行，你删掉 `replicas` 那一行，再应用文件。有几个 Pod 会被删除？
        ko: 해법은 다이얼에서 손을 떼는 것입니다. 파드 6개가 실행 중일 때 `replicas` 줄을 지우고 파일을 적용합니다. 파드는 몇 개 삭제될까요?
      choices:
        - text: {en: None, zh: 0 个, ko: 0개}
          value: 0
        - text: {en: Five, zh: 5 个, ko: 5개}
          value: 5
        - text: {en: All six, zh: 全部 6 个, ko: 6개 모두}
          value: 6
      answer: 5
      happened: deleted
      by: replicaset-controller
    say:
      en: "Delete the line `replicas: 2` and press **Apply**. Look at the dial, then press **Play**. **Skip wait** hurries the autoscaler along."
      zh: "删掉 `replicas: 2` 这一行，按**应用**。看看旋钮，然后按**播放**。不想等自动扩缩器的话，可以按**跳过等待**。"
      ko: "`replicas: 2` 줄을 지우고 **적용**을 누르세요. 다이얼을 본 뒤 **재생**을 누르세요. **대기 건너뛰기**를 누르면 오토스케일러를 기다리지 않아도 됩니다."
    goals:
      - *applied
      - *refilled
      - *six
    hints:
      - en: Delete the whole line, and change nothing else.
        zh: 删掉整行，其他地方不要改。
        ko: 그 줄만 통째로 지우고 다른 곳은 고치지 마세요.
    solution: |
      sed -i 's/  replicas: 2//' app.yaml
      kubectl apply -f app.yaml
      sim run 3s
      kubectl wait deployment/shop --for=jsonpath={.status.readyReplicas}=6 --timeout=2m
    why:
      en: The dial fell to 1, below even the autoscaler's minimum. `kubectl apply` keeps a copy of the last file in an annotation. A field that is in that copy but not in your file gets removed. The [API server](#api-server) then fills in the default for `replicas`, which is 1.
      zh: 旋钮掉到了 1，比自动扩缩器的下限还低。`kubectl apply` 会把上一次的文件存一份在注解里。那份拷贝里有、而你的文件里没有的字段会被移除。随后 [API 服务器](#api-server)给 `replicas` 填上默认值，也就是 1。
      ko: 다이얼이 오토스케일러의 최솟값보다도 낮은 1로 떨어졌습니다. `kubectl apply`는 지난번 파일의 사본을 어노테이션에 보관합니다. 사본에는 있고 새 파일에는 없는 필드는 제거됩니다. 그러면 [API 서버](#api-server)가 `replicas`의 기본값인 1을 채웁니다.

  - open: app.yaml
    follow: deployment-controller
    setup: |
      sim run 30s
    predict:
      question:
        en: The file still has no `replicas`. You apply it again, this time to ship `shop:v2`. What does the dial do?
        zh: 文件里仍然没有 `replicas`。你再次应用它，这次是为了发布 `shop:v2`。旋钮会怎样？
        ko: 파일에는 여전히 `replicas`가 없습니다. 이번에는 `shop:v2`를 배포하려고 다시 적용합니다. 다이얼은 어떻게 될까요?
      choices:
        - text: {en: It stays at 6, zh: 停在 6, ko: 6에 머뭅니다}
          value: 6
        - text: {en: It falls to 2, zh: 掉到 2, ko: 2로 떨어집니다}
          value: 2
        - text: {en: It falls to 1 again, zh: 又掉到 1, ko: 또 1로 떨어집니다}
          value: 1
      answer: 6
      get: deployment shop -o jsonpath={.spec.replicas}
    say:
      en: Change the image to `shop:v2` and press **Apply**. Look at the dial, then press **Play**.
      zh: 把镜像改为 `shop:v2`，按**应用**。看看旋钮，然后按**播放**。
      ko: 이미지를 `shop:v2`로 바꾸고 **적용**을 누르세요. 다이얼을 본 뒤 **재생**을 누르세요.
    goals:
      - *applied
      - text: {en: Every pod runs `shop:v2`, zh: 所有 Pod 都运行 `shop:v2`, ko: 모든 파드가 `shop:v2`를 실행함}
        get: pods -o 'jsonpath={.items[?(@.spec.containers[0].image!="shop:v2")].metadata.name}'
        is: ""
      - *six
      - &steady
        text: {en: The dial never falls below 6, zh: 旋钮始终不低于 6, ko: 다이얼이 6 아래로 떨어지지 않음}
        get: deployment shop -o jsonpath={.spec.replicas}
        atLeast: 6
        holds: always
    hints:
      - en: The image is four lines from the end. Do not put `replicas` back.
        zh: 镜像在倒数第四行。不要把 `replicas` 加回去。
        ko: 이미지는 끝에서 넷째 줄에 있습니다. `replicas`는 다시 넣지 마세요.
    solution: |
      sed -i s/shop:v1/shop:v2/ app.yaml
      kubectl apply -f app.yaml
      sim run 10s
    why:
      en: The fall happens only once. Now `replicas` is in neither the file nor the saved copy, so apply leaves it alone. The file says what to run, and the autoscaler says how many. Each field has one writer.
      zh: 那种骤降只发生一次。现在文件和保存的拷贝里都没有 `replicas`，应用就不再碰它。文件决定运行什么，自动扩缩器决定运行几个。每个字段只有一个写入者。
      ko: 급락은 한 번뿐입니다. 이제 `replicas`는 파일에도 보관된 사본에도 없으므로 적용이 건드리지 않습니다. 무엇을 실행할지는 파일이, 몇 개일지는 오토스케일러가 정합니다. 필드마다 쓰는 쪽이 하나입니다.

  - open: app.yaml
    follow: deployment-controller
    setup: |
      echo "$(grep -v -E 'replicas:|^ *$' app.yaml)" > app.yaml
      sed -i 's/^spec:/spec:
        replicas: 2/' app.yaml
      kubectl apply -f app.yaml
      sim run 90s
    say:
      en: |
        `replicas: 2` is back, and has been applied. This time, let go without the fall. First drop the saved copy. Then delete the line and press **Apply**.

        ```sh
        kubectl annotate deployment shop kubectl.kubernetes.io/last-applied-configuration-
        ```
      zh: |
        `replicas: 2` 又回来了，而且已经应用过。这一次，放手时不要让旋钮掉下去。先去掉保存的拷贝，再删掉那一行，按**应用**。

        ```sh
        kubectl annotate deployment shop kubectl.kubernetes.io/last-applied-configuration-
        ```
      ko: |
        `replicas: 2`가 다시 들어가 적용된 상태입니다. 이번에는 급락 없이 손을 떼 보세요. 먼저 보관된 사본을 없애고, 그 줄을 지운 뒤 **적용**을 누르세요.

        ```sh
        kubectl annotate deployment shop kubectl.kubernetes.io/last-applied-configuration-
        ```
    goals:
      - *applied
      - *steady
    hints:
      - en: The order matters. Every apply saves a new copy.
        zh: 顺序很重要。每次应用都会保存一份新拷贝。
        ko: 순서가 중요합니다. 적용할 때마다 새 사본이 보관됩니다.
    solution: |
      kubectl annotate deployment shop kubectl.kubernetes.io/last-applied-configuration-
      sed -i 's/  replicas: 2//' app.yaml
      kubectl apply -f app.yaml
    given:
      - text: {en: Apply found no saved copy, zh: 应用时没有找到保存的拷贝, ko: 적용할 때 보관된 사본이 없었음}
        printed: is missing the kubectl.kubernetes.io/last-applied-configuration
        atLeast: 1
    why:
      en: With no copy to compare, apply removed nothing, and saved a new one. On a real cluster, `kubectl apply edit-last-applied` lets you take just that line out of the copy. Simplest of all, leave `replicas` out from the start when an autoscaler will set it.
      zh: 没有拷贝可比，应用就什么也不移除，只是另存了一份新的。在真实集群上，可以用 `kubectl apply edit-last-applied` 只从拷贝里删掉那一行。最省事的做法是：既然要交给自动扩缩器，一开始就别写 `replicas`。
      ko: 비교할 사본이 없으니 적용은 아무것도 제거하지 않고 새 사본만 보관했습니다. 실제 클러스터에서는 `kubectl apply edit-last-applied`로 사본에서 그 줄만 지울 수 있습니다. 가장 간단한 방법은 오토스케일러에 맡길 `replicas`를 처음부터 적지 않는 것입니다.
