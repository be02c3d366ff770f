lesson: 1
id: labels-decide
title: {en: Labels decide, zh: 标签说了算, ko: 레이블이 결정합니다}
steps:
  - panels: [controller, cluster]
    follow: replication-controller
    setup: |
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: The RC `web` keeps 3 [pods](#pod) with the [label](#label) `app=web`. You give one of them a second label, `type=special`. How many pods are there in the end?
        zh: RC `web` 维持 3 个带有[标签](#label) `app=web` 的 [Pod](#pod)。你给其中一个再加上标签 `type=special`。最后有几个 Pod？
        ko: RC `web`은 [레이블](#label)이 `app=web`인 [파드](#pod) 3개를 유지합니다. 그중 하나에 `type=special` 레이블을 더 붙이면 파드는 결국 몇 개가 될까요?
      choices: [3, 4]
      answer: 3
      pods: ""
    say:
      en: Click a pod's name, and add the label `type=special` in its details. Then press **Step** three times.
      zh: 点击一个 Pod 的名字，在详情里添加标签 `type=special`，然后按三次**单步**。
      ko: 파드의 이름을 클릭하고 세부 정보에서 `type=special` 레이블을 추가하세요. 그런 다음 **한 단계**를 세 번 누르세요.
    goals:
      - text:
          en: A pod has both `app=web` and `type=special`
          zh: 一个 Pod 同时带有 `app=web` 和 `type=special`
          ko: 파드 하나에 `app=web`과 `type=special`이 모두 있음
        pods: app=web,type=special
        atLeast: 1
      - text: {en: The controller has looked again, zh: 控制器已再次查看, ko: 컨트롤러가 다시 살펴봄}
        happened: reconciled
        by: replication-controller
        atLeast: 1
    hints:
      - en: Leave `app=web` as it is. The new key is `type`, and its value is `special`.
        zh: 保留 `app=web`。新标签的键是 `type`，值是 `special`。
        ko: "`app=web`은 그대로 두세요. 새 키는 `type`, 값은 `special`입니다."
    solution: |
      kubectl label $(kubectl get pods -o name | head -1) type=special
      sim settle
    given:
      - text:
          en: The controller has created no pod
          zh: 控制器没有创建 Pod
          ko: 컨트롤러가 파드를 만들지 않음
        happened: created
        is: 0
    why:
      en: The [controller](#controller) woke up, counted 3, and did nothing. Its [selector](#selector) asks only for `app=web`. Other labels make no difference.
      zh: "[控制器](#controller)被唤醒，数到 3 个，什么也没做。它的[选择算符](#selector)只要求 `app=web`，其他标签不影响结果。"
      ko: "[컨트롤러](#controller)는 깨어나서 3개를 세고 아무것도 하지 않았습니다. [셀렉터](#selector)는 `app=web`만 봅니다. 다른 레이블은 상관없습니다."

  - follow: replication-controller
    setup: |
      sim controller resume replication-controller
      kubectl apply -f rc.yaml
      sim settle
      kubectl delete pods -l app!=web --force
      sim settle
    predict:
      question:
        en: On one of the three pods you change `app=web` to `app=debug`. How many pods are running in the end?
        zh: 你把三个 Pod 中的一个从 `app=web` 改成 `app=debug`。最后有几个 Pod 在运行？
        ko: 파드 세 개 중 하나의 `app=web`을 `app=debug`로 바꿉니다. 결국 몇 개의 파드가 실행될까요?
      choices: [2, 3, 4]
      answer: 4
      ready: ""
    say:
      en: "Change a pod's `app` label to `debug`: click the label on the pod, or open its details. Then press **Step** until nothing is left to do."
      zh: 把一个 Pod 的 `app` 标签改为 `debug`：点击 Pod 上的标签，或者打开它的详情。然后按**单步**，直到无事可做。
      ko: 파드 하나의 `app` 레이블을 `debug`로 바꾸세요. 파드에 붙은 레이블을 클릭하거나 세부 정보를 열면 됩니다. 그런 다음 할 일이 없을 때까지 **한 단계**를 누르세요.
    goals:
      - text: {en: A pod no longer has `app=web`, zh: 一个 Pod 不再带有 `app=web`, ko: 파드 하나에 더는 `app=web`이 없음}
        pods: app!=web
        atLeast: 1
      - text: {en: Three `app=web` pods are Ready, zh: 三个 `app=web` Pod 已就绪, ko: "`app=web` 파드 세 개가 준비됨"}
        ready: app=web
        is: 3
    hints:
      - en: Dragging the pod to the **No owner** row works too, and so does removing the label.
        zh: 把 Pod 拖到**无属主**一行也可以，直接移除标签也可以。
        ko: 파드를 **소유자 없음** 행으로 끌거나 레이블을 제거해도 됩니다.
    solution: |
      kubectl label $(kubectl get pods -o name | head -1) app=debug --overwrite
      sim settle
    why:
      en: "The controller released the pod, counted 2, and made another. The released pod changed rows but not columns: it has no [owner](#owner), and runs on where it was. This is how you take a misbehaving pod aside and study it alive."
      zh: 控制器释放了这个 Pod，数到 2 个，于是又创建了一个。被释放的 Pod 换了行，却没换列：它没有了[属主](#owner)，但仍在原处运行。用这个办法可以把出问题的 Pod 隔离出来，在它还运行时排查。
      ko: 컨트롤러는 그 파드를 놓아주고, 2개를 센 뒤 하나를 더 만들었습니다. 놓여난 파드는 행만 바뀌고 열은 그대로입니다. [소유자](#owner) 없이 있던 곳에서 계속 실행됩니다. 문제가 있는 파드를 살아 있는 채로 떼어 내 조사할 때 쓰는 방법입니다.

  - follow: replication-controller
    setup: |
      sim controller resume replication-controller
      kubectl apply -f rc.yaml
      sim settle
      kubectl delete pods -l app!=web --force
      sim run 1m
      kubectl run stray --image=nginx:1.27 -l app=debug
      sim settle
    predict:
      question:
        en: Beside the RC's three pods runs `stray`, which someone started by hand. You label it `app=web`. How many pods are there in the end?
        zh: 除了 RC 的三个 Pod，还有一个手动启动的 `stray`。你给它打上 `app=web`。最后有几个 Pod？
        ko: RC의 파드 세 개 옆에 누군가 직접 시작한 `stray`가 있습니다. 여기에 `app=web`을 붙이면 파드는 결국 몇 개가 될까요?
      choices: [3, 4]
      answer: 3
      pods: ""
    say:
      en: Drag `stray` into the `rc/web` row, which labels it `app=web`. Press **Step**, and see which pod the controller picks, and why.
      zh: 把 `stray` 拖到 `rc/web` 一行，这会给它打上 `app=web`。按**单步**，看看控制器挑中了哪个 Pod，理由是什么。
      ko: "`stray`를 `rc/web` 행으로 끌어 놓으면 `app=web`이 붙습니다. **한 단계**를 누르며 컨트롤러가 어느 파드를 왜 고르는지 보세요."
    goals:
      - text: {en: A pod has been adopted, zh: 一个 Pod 已被收养, ko: 파드 하나가 입양됨}
        happened: adopted
        atLeast: 1
      - text:
          en: Exactly three pods have `app=web`
          zh: 恰好三个 Pod 带有 `app=web`
          ko: "`app=web` 파드가 정확히 세 개임"
        pods: app=web
        is: 3
    hints:
      - en: Or change the `app` label of `stray` to `web`, on the pod or in its details. Leave the deleting to the controller.
        zh: 也可以在 Pod 上或详情里，把 `stray` 的 `app` 标签改为 `web`。删除的事交给控制器。
        ko: 파드 위나 세부 정보에서 `stray`의 `app` 레이블을 `web`으로 바꿔도 됩니다. 삭제는 컨트롤러에 맡기세요.
    solution: |
      kubectl label pod stray app=web --overwrite
      sim settle
    why:
      en: The controller adopts any matching pod that no controller owns, whoever made it. That made 4, one too many. Among healthy pods, it prefers to delete the one that has been [Ready](#ready) for the shortest time.
      zh: 只要 Pod 匹配且不归任何控制器所有，不管是谁创建的，控制器都会收养它。于是有了 4 个，多出一个。在健康的 Pod 中，它优先删除[就绪](#ready)时间最短的。
      ko: 컨트롤러는 누가 만들었든, 일치하면서 소유한 컨트롤러가 없는 파드를 입양합니다. 그래서 4개가 되어 하나가 남았습니다. 정상인 파드 중에서는 [준비](#ready)된 시간이 가장 짧은 것을 먼저 삭제합니다.

  - follow: replication-controller
    setup: |
      sim controller resume replication-controller
      kubectl apply -f rc.yaml
      sim settle
      kubectl delete pods -l app!=web --force
      sim run 5m
      sed s/web/api/ rc.yaml | sed s/nginx:1.27/api:v1/ | sed 's/replicas: 3/replicas: 2/' | kubectl apply -f -
      sim settle
    predict:
      question:
        en: The RC `web` has 3 pods, and the RC `api` has 2. You relabel one of web's pods `app=api`. How many does each have in the end?
        zh: RC `web` 有 3 个 Pod，RC `api` 有 2 个。你把 web 的一个 Pod 改成 `app=api`。最后各有几个？
        ko: RC `web`에는 파드가 3개, RC `api`에는 2개 있습니다. web의 파드 하나를 `app=api`로 바꾸면 결국 각각 몇 개가 될까요?
      choices:
        - {text: "`web 2, api 3`", value: "2 3"}
        - {text: "`web 3, api 3`", value: "3 3"}
        - {text: "`web 3, api 2`", value: "3 2"}
      answer: "3 2"
      get: rc web api -o jsonpath={.items[*].status.replicas}
    say:
      en: Drag a `web` pod into the `rc/api` row, or change its `app` label to `api`. Press **Step**, and watch both rows.
      zh: 把一个 `web` Pod 拖到 `rc/api` 一行，或者把它的 `app` 标签改为 `api`。按**单步**，观察这两行。
      ko: "`web` 파드 하나를 `rc/api` 행으로 끌거나 `app` 레이블을 `api`로 바꾸세요. **한 단계**를 누르며 두 행을 모두 지켜보세요."
    goals:
      - text: {en: A pod has been adopted, zh: 一个 Pod 已被收养, ko: 파드 하나가 입양됨}
        happened: adopted
        atLeast: 1
      - text: {en: Three `app=web` pods are Ready, zh: 三个 `app=web` Pod 已就绪, ko: "`app=web` 파드 세 개가 준비됨"}
        ready: app=web
        is: 3
      - text: {en: Two `app=api` pods are Ready, zh: 两个 `app=api` Pod 已就绪, ko: "`app=api` 파드 두 개가 준비됨"}
        ready: app=api
        is: 2
    hints:
      - en: Each RC takes its own pass. **Play** runs them all.
        zh: 每个 RC 各有自己的一轮。**播放**会把它们都跑完。
        ko: RC마다 따로 한 바퀴씩 돕니다. **재생**을 누르면 모두 진행됩니다.
    solution: |
      kubectl label $(kubectl get pods -l app=web -o name | head -1) app=api --overwrite
      sim settle
    given:
      - text:
          en: One of the two pods of `api` came from `web`
          zh: "`api` 的两个 Pod 中有一个来自 `web`"
          ko: "`api`의 파드 두 개 중 하나는 `web`에서 옴"
        get: pods -l app=api --sort-by=.spec.containers[0].image -o jsonpath={.items[*].spec.containers[0].image}
        is: api:v1 nginx:1.27
    why:
      en: "`web` released the pod and made another. `api` adopted it, had one too many, and deleted a younger pod of its own. So one of its two pods now runs nginx! An RC selects by labels, never by name or image."
      zh: "`web` 释放了这个 Pod 并补了一个。`api` 收养它后多出一个，于是删掉了自己一个较新的 Pod。结果它的两个 Pod 里有一个运行的是 nginx！RC 只按标签选择，从不看名字或镜像。"
      ko: "`web`은 파드를 놓아주고 새로 만들었습니다. `api`는 그 파드를 입양해 하나가 남자, 더 새로운 자기 파드를 삭제했습니다. 이제 두 파드 중 하나는 nginx를 실행합니다! RC는 이름이나 이미지가 아니라 레이블로만 선택합니다."
