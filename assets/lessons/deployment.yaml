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
      - text:
          en: The Deployment has rescaled its ReplicaSet
          zh: Deployment 已调整其 ReplicaSet 的副本数
          ko: Deployment가 ReplicaSet을 다시 스케일함
        happened: scaled
        by: deployment-controller
        atLeast: 1
      - text: {en: There are exactly three pods, zh: 恰好有三个 Pod, ko: 파드가 정확히 세 개임}
        pods: app=shop
        is: 3
    hints:
      - en: Scale the ReplicaSet, whose row starts with `rs/`. The big dial and `deployment/shop` scale the Deployment.
        zh: 要扩容的是 ReplicaSet，即以 `rs/` 开头的那一行。大旋钮和 `deployment/shop` 调整的是 Deployment。
        ko: "`rs/`로 시작하는 행인 ReplicaSet을 스케일하세요. 큰 다이얼과 `deployment/shop`은 Deployment를 스케일합니다."
    solution: |
      kubectl scale rs -l app=shop --replicas=5
      sim settle
    why:
      en: |
        One [controller](#controller) turns another's dial. The Deployment never touches a pod: it sets
        `replicas` on the ReplicaSets it [owns](#owner), and your 5 was just a difference to correct.
      zh: 一个[控制器](#controller)在转动另一个控制器的旋钮。Deployment 从不直接操作 Pod：它只设置自己[拥有](#owner)的 ReplicaSet 的 `replicas`，你设的 5 不过是一个需要纠正的偏差。
      ko: 한 [컨트롤러](#controller)가 다른 컨트롤러의 다이얼을 돌립니다. Deployment는 파드를 직접 건드리지 않고, 자신이 [소유한](#owner) ReplicaSet의 `replicas`를 정합니다. 여러분이 넣은 5는 바로잡을 차이일 뿐이었습니다.

  - panels: [controller, cluster]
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
        Change the image, then press **Step** through the [rollout](#rollout). Watch the Deployment turn the small dial on each ReplicaSet's row.

        ```sh
        kubectl set image deployment/shop shop=shop:v2
        ```
      zh: |
        修改镜像，然后按**单步**走完这次[上线](#rollout)。看 Deployment 怎样转动每个 ReplicaSet 那一行的小旋钮。

        ```sh
        kubectl set image deployment/shop shop=shop:v2
        ```
      ko: |
        이미지를 바꾼 뒤 **한 단계**를 누르며 [롤아웃](#rollout)을 따라가세요. Deployment가 각 ReplicaSet 행의 작은 다이얼을 돌리는 것을 지켜보세요.

        ```sh
        kubectl set image deployment/shop shop=shop:v2
        ```
    goals:
      - text:
          en: There are three pods, all with `shop:v2`
          zh: 共有三个 Pod，都使用 `shop:v2`
          ko: 파드가 세 개이고 모두 `shop:v2`임
        get: pods -l app=shop -o jsonpath={.items[*].spec.containers[0].image}
        is: shop:v2 shop:v2 shop:v2
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=shop
        is: 3
    hints:
      - en: It takes many passes. **Play** runs them all, and the timeline shows the two colours trading places.
        zh: 这需要很多轮。**播放**会把它们都跑完，时间线上能看到两种颜色此消彼长。
        ko: 여러 바퀴가 필요합니다. **재생**을 누르면 모두 진행되고, 타임라인에서 두 색이 자리를 바꾸는 것이 보입니다.
    solution: |
      kubectl set image deployment/shop shop=shop:v2
      sim settle
    why:
      en: "One ReplicaSet per template: the new one up, the old one down, as you did by hand. This Deployment's `maxSurge: 1` allows one extra pod, and `maxUnavailable: 0` keeps 3 [Ready](#ready). The old ReplicaSet stays, at 0, as history."
      zh: "每个模板对应一个 ReplicaSet：新的扩容，旧的缩容，和你手动做的一样。这个 Deployment 的 `maxSurge: 1` 允许多出一个 Pod，`maxUnavailable: 0` 保证有 3 个[就绪](#ready)。旧的 ReplicaSet 缩到 0，作为历史保留下来。"
      ko: "템플릿마다 ReplicaSet이 하나씩 있습니다. 손으로 했던 것처럼 새것은 늘리고 옛것은 줄입니다. 이 Deployment의 `maxSurge: 1`은 파드 하나를 더 허용하고, `maxUnavailable: 0`은 3개를 [준비](#ready) 상태로 유지합니다. 옛 ReplicaSet은 0인 채 이력으로 남습니다."

  - panels: [controller, cluster, terminal]
    follow: deployment-controller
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
      - text:
          en: Its condition `Progressing` is `False`
          zh: 它的 `Progressing` 状况为 `False`
          ko: "`Progressing` 컨디션이 `False`임"
        get: deployment shop -o jsonpath='{.status.conditions[?(@.type=="Progressing")].status}'
        is: "False"
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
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

  - follow: deployment-controller
    predict:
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
      - text: {en: The template's image is `shop:v2`, zh: 模板中的镜像是 `shop:v2`, ko: 템플릿의 이미지가 `shop:v2`임}
        get: deployment shop -o jsonpath={.spec.template.spec.containers[0].image}
        is: shop:v2
      - text: {en: There are exactly three pods, zh: 恰好有三个 Pod, ko: 파드가 정확히 세 개임}
        pods: app=shop
        is: 3
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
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
