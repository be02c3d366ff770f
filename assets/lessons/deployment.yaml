lesson: 1
id: deployment
title:
  en: Deployment
  zh: Deployment
  ko: Deployment
steps:
  - panels: [controller, cluster]
    setup: |
      kubectl apply -f deployment.yaml
      sim settle
    follow: deployment-controller
    predict:
      question:
        en: |
          The Deployment `shop` wants 3 [pods](#pod), and runs them through a ReplicaSet. You scale that
          ReplicaSet to 5. How many pods are there in the end?
        zh: Deployment `shop` 需要 3 个 [Pod](#pod)，并通过一个 ReplicaSet 来运行它们。你把这个 ReplicaSet 扩容到 5。最终有几个 Pod？
        ko: Deployment `shop`은 [파드](#pod) 3개를 원하며, ReplicaSet을 통해 실행합니다. 그 ReplicaSet을 5로 스케일합니다. 결국 파드는 몇 개가 될까요?
      choices: [3, 5, 8]
      answer: 3
      pods: app=shop
    say:
      en: |
        Go behind the Deployment's back and scale its ReplicaSet. Then press **Step** until nothing is left to
        do.

        ```sh
        kubectl scale rs -l app=shop --replicas=5
        ```
      zh: |
        绕过 Deployment，直接扩容它的 ReplicaSet。然后按**单步**，直到无事可做。

        ```sh
        kubectl scale rs -l app=shop --replicas=5
        ```
      ko: |
        Deployment 몰래 그 ReplicaSet을 스케일하세요. 그런 다음 할 일이 없을 때까지 **한 단계**를 누르세요.

        ```sh
        kubectl scale rs -l app=shop --replicas=5
        ```
    goals:
      - text: {en: Corrections by the Deployment, zh: Deployment 纠正的次数, ko: Deployment가 바로잡은 횟수}
        happened: scaled
        by: deployment-controller
        atLeast: 1
      - text: {en: Pods, zh: Pod 数, ko: 파드 수}
        pods: app=shop
        is: 3
    hints:
      - en: Scale the inner card, the ReplicaSet. The dial and the outer card scale the Deployment.
        zh: 要扩容的是里面那张卡片，即 ReplicaSet。旋钮和外层卡片调整的是 Deployment。
        ko: 안쪽 카드인 ReplicaSet을 스케일하세요. 다이얼과 바깥 카드는 Deployment를 스케일합니다.
    solution: |
      kubectl scale rs -l app=shop --replicas=5
      sim settle
    why:
      en: |
        One [controller](#controller) turns another's dial. The Deployment never touches a pod: it sets
        `replicas` on the ReplicaSets it [owns](#owner), and your 5 was just a difference to correct.
      zh: 一个[控制器](#controller)在转动另一个控制器的旋钮。Deployment 从不直接操作 Pod：它只设置自己[拥有](#owner)的 ReplicaSet 的 `replicas`，你设的 5 不过是一个需要纠正的偏差。
      ko: 한 [컨트롤러](#controller)가 다른 컨트롤러의 다이얼을 돌립니다. Deployment는 파드를 직접 건드리지 않고, 자신이 [소유한](#owner) ReplicaSet의 `replicas`를 정합니다. 여러분이 넣은 5는 바로잡을 차이일 뿐이었습니다.

  - panels: [editor, cluster]
    open: deployment.yaml
    follow: deployment-controller
    predict:
      question:
        en: |
          You change the image in a Deployment's [template](#template) from v1 to v2. How many ReplicaSets
          does it have once every pod runs v2?
        zh: 你把 Deployment [模板](#template)中的镜像从 v1 改为 v2。当所有 Pod 都运行 v2 时，它有几个 ReplicaSet？
        ko: Deployment [템플릿](#template)의 이미지를 v1에서 v2로 바꿉니다. 모든 파드가 v2를 실행하게 되면 ReplicaSet은 몇 개일까요?
      choices: [1, 2, 3]
      answer: 2
      count: rs
    say:
      en: |
        Change `shop:v1` to `shop:v2` and press **Apply**. Press **Play**, and watch the gauges in the
        Deployment during the [rollout](#rollout).
      zh: 把 `shop:v1` 改为 `shop:v2`，按**应用**。再按**播放**，观察[上线](#rollout)过程中 Deployment 里的仪表。
      ko: "`shop:v1`을 `shop:v2`로 바꾸고 **적용**을 누르세요. **재생**을 누르고 [롤아웃](#rollout) 동안 Deployment 안의 게이지를 지켜보세요."
    goals:
      - text: {en: Images of the pods, zh: 各 Pod 的镜像, ko: 파드의 이미지}
        get: pods -l app=shop -o jsonpath={.items[*].spec.containers[0].image}
        is: shop:v2 shop:v2 shop:v2
      - text: {en: Ready pods, zh: 就绪的 Pod, ko: 준비된 파드}
        ready: app=shop
        is: 3
    hints:
      - en: |
          The image is on the last line. Or by command:

          ```sh
          kubectl set image deployment/shop shop=shop:v2
          ```
        zh: |
          镜像在最后一行。也可以用命令：

          ```sh
          kubectl set image deployment/shop shop=shop:v2
          ```
        ko: |
          이미지는 마지막 줄에 있습니다. 명령으로도 할 수 있습니다.

          ```sh
          kubectl set image deployment/shop shop=shop:v2
          ```
    solution: |
      sed -i 's/shop:v1/shop:v2/' deployment.yaml
      kubectl apply -f deployment.yaml
      sim settle
    why:
      en: |
        One ReplicaSet per template: the new one up, the old one down, as you did by hand. `maxSurge: 1`
        allows one extra pod, and `maxUnavailable: 0` keeps 3 [Ready](#ready). The old ReplicaSet stays, at 0,
        as history.
      zh: "每个模板对应一个 ReplicaSet：新的扩容，旧的缩容，和你手动做的一样。`maxSurge: 1` 允许多出一个 Pod，`maxUnavailable: 0` 保证有 3 个[就绪](#ready)。旧的 ReplicaSet 缩到 0，作为历史保留下来。"
      ko: "템플릿마다 ReplicaSet이 하나씩 있습니다. 손으로 했던 것처럼 새것은 늘리고 옛것은 줄입니다. `maxSurge: 1`은 파드 하나를 더 허용하고, `maxUnavailable: 0`은 3개를 [준비](#ready) 상태로 유지합니다. 옛 ReplicaSet은 0인 채 이력으로 남습니다."

  - panels: [cluster, terminal]
    setup: |
      kubectl patch deployment shop -p '{"spec":{"replicas":3,"strategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}'
      kubectl set image deployment/shop shop=shop:v2
      sim settle
    predict:
      question:
        en: You roll out an image that does not exist, and leave. What do you find a quarter of an hour later?
        zh: 你上线了一个并不存在的镜像，然后离开。一刻钟后你会看到什么？
        ko: 존재하지 않는 이미지를 롤아웃하고 자리를 뜹니다. 15분 뒤에는 어떻게 되어 있을까요?
      choices:
        - text: {en: 3 broken pods, zh: 3 个坏掉的 Pod, ko: 고장 난 파드 3개}
          value: 0/3
        - text: {en: 3 old pods and 1 broken one, zh: 3 个旧 Pod 和 1 个坏掉的 Pod, ko: 옛 파드 3개와 고장 난 파드 1개}
          value: 3/4
        - text: {en: It has rolled itself back, zh: 它已经自动回滚, ko: 스스로 롤백되어 있음}
          value: 3/3
      answer: 3/4
      get: deployment shop -o jsonpath={.status.readyReplicas}/{.status.replicas}
    say:
      en: |
        Ship the bad image, and let fifteen minutes pass.

        ```sh
        kubectl set image deployment/shop shop=shop:missing
        sim run 15m
        kubectl get pods
        ```
      zh: |
        发布这个错误的镜像，然后让时间过去十五分钟。

        ```sh
        kubectl set image deployment/shop shop=shop:missing
        sim run 15m
        kubectl get pods
        ```
      ko: |
        잘못된 이미지를 배포하고 15분을 흘려보내세요.

        ```sh
        kubectl set image deployment/shop shop=shop:missing
        sim run 15m
        kubectl get pods
        ```
    goals:
      - text: {en: Condition `Progressing`, zh: "`Progressing` 状况", ko: "`Progressing` 컨디션"}
        get: deployment shop -o jsonpath='{.status.conditions[?(@.type=="Progressing")].status}'
        is: "False"
      - text: {en: Ready pods, zh: 就绪的 Pod, ko: 준비된 파드}
        ready: app=shop
        is: 3
    hints:
      - en: The Deployment waits ten minutes before it reports that it is stuck.
        zh: Deployment 要等十分钟才会报告自己卡住了。
        ko: Deployment는 10분을 기다린 뒤에야 멈췄다고 보고합니다.
    solution: |
      kubectl set image deployment/shop shop=shop:missing
      sim run 15m
      kubectl get pods
    why:
      en: |
        An old pod may go only when a new one is Ready, so users noticed nothing. After ten minutes the
        Deployment reports `ProgressDeadlineExceeded`, and that is all. It never rolls back by itself: the bad
        image is still what you asked for.
      zh: 只有新 Pod 就绪后，旧 Pod 才能被撤掉，所以用户毫无察觉。十分钟后 Deployment 报告 `ProgressDeadlineExceeded`，仅此而已。它从不自动回滚：那个错误的镜像仍然是你声明的目标。
      ko: 새 파드가 준비되어야만 옛 파드를 없앨 수 있으므로 사용자는 아무것도 느끼지 못했습니다. 10분 뒤 Deployment는 `ProgressDeadlineExceeded`를 보고할 뿐, 스스로 롤백하지는 않습니다. 여러분이 요청한 것은 여전히 그 잘못된 이미지이기 때문입니다.

  - predict:
      question:
        en: The rollout is stuck with 3 v2 pods and 1 broken one. You undo it. How many pods have to be created?
        zh: 上线卡住了，现有 3 个 v2 的 Pod 和 1 个坏掉的 Pod。你执行回滚。需要创建几个 Pod？
        ko: v2 파드 3개와 고장 난 파드 1개인 채로 롤아웃이 멈춰 있습니다. 이를 되돌립니다. 파드를 몇 개 만들어야 할까요?
      choices: [0, 1, 3]
      answer: 0
      happened: created
      by: replicaset-controller
    say:
      en: |
        Go back to v2, then press **Play**.

        ```sh
        kubectl rollout undo deployment/shop
        ```
      zh: |
        回到 v2，然后按**播放**。

        ```sh
        kubectl rollout undo deployment/shop
        ```
      ko: |
        v2로 되돌린 뒤 **재생**을 누르세요.

        ```sh
        kubectl rollout undo deployment/shop
        ```
    goals:
      - text: {en: Image in the template, zh: 模板中的镜像, ko: 템플릿의 이미지}
        get: deployment shop -o jsonpath={.spec.template.spec.containers[0].image}
        is: shop:v2
      - text: {en: Pods, zh: Pod 数, ko: 파드 수}
        pods: app=shop
        is: 3
      - text: {en: Ready pods, zh: 就绪的 Pod, ko: 준비된 파드}
        ready: app=shop
        is: 3
    hints:
      - en: A second undo undoes the first. Setting the image to `shop:v2` always works.
        zh: 第二次回滚会撤销第一次回滚。直接把镜像设为 `shop:v2` 总是可行的。
        ko: 두 번 되돌리면 첫 번째 되돌리기가 취소됩니다. 이미지를 `shop:v2`로 지정하는 방법은 언제나 통합니다.
    solution: |
      kubectl rollout undo deployment/shop
      sim settle
      kubectl get rs
    why:
      en: |
        None. Undo copies the previous template back into the Deployment. The ReplicaSet for that template
        still has its 3 pods, so the only difference left is the broken one.
      zh: 一个也不用。回滚只是把上一个模板复制回 Deployment。该模板的 ReplicaSet 仍然有 3 个 Pod，所以剩下的偏差只有那个坏掉的 Pod。
      ko: 하나도 만들지 않습니다. 되돌리기는 이전 템플릿을 Deployment에 다시 복사할 뿐입니다. 그 템플릿의 ReplicaSet에는 파드 3개가 그대로 있으므로, 남은 차이는 고장 난 파드 하나뿐입니다.
