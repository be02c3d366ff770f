lesson: 1
id: keep-the-pods
title:
  en: Delete the owner, keep the pods
  zh: 删除属主，保留 Pod
  ko: 소유자는 삭제하고 파드는 남기기
files:
  heir.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: heir
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - name: web
              image: nginx:1.27
steps:
  - panels: [controller, cluster]
    follow: garbage-collector
    setup: |
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: The RC `web` is the [owner](#owner) of three [pods](#pod). You run `kubectl delete rc web`. What happens to them?
        zh: RC `web` 是三个 [Pod](#pod) 的[属主](#owner)。你运行 `kubectl delete rc web`。这些 Pod 会怎样？
        ko: RC `web`은 [파드](#pod) 세 개의 [소유자](#owner)입니다. `kubectl delete rc web`을 실행하면 파드는 어떻게 될까요?
      choices:
        - text: {en: They keep running, zh: 继续运行, ko: 계속 실행됩니다}
          value: 0
        - text: {en: The RC deletes them before it goes, zh: RC 先删除它们，自己再消失, ko: RC가 사라지기 전에 삭제합니다}
          value: by the RC
        - text: {en: Something else deletes them afterwards, zh: 之后由别的组件删除, ko: 나중에 다른 무언가가 삭제합니다}
          value: 3
      answer: 3
      happened: deleted
      by: garbage-collector
    say:
      en: Click the row's name, `rc/web`, and choose **Delete with its pods**. See what is left. Then press **Step** until nothing is left to do.
      zh: 点击这一行的名字 `rc/web`，选择**连同 Pod 一起删除**。看看还剩什么，然后按**单步**，直到无事可做。
      ko: 행 이름인 `rc/web`을 클릭해 **파드와 함께 삭제**를 고르세요. 무엇이 남았는지 본 뒤, 할 일이 없을 때까지 **한 단계**를 누르세요.
    goals:
      - text: {en: No RC is left, zh: RC 已不存在, ko: RC가 남아 있지 않음}
        count: rc
        is: 0
      - text: {en: No pod is left, zh: 一个 Pod 也不剩, ko: 파드가 남아 있지 않음}
        count: pods
        is: 0
    hints:
      - en: Each pod takes a pass of its own. **Play** runs them all.
        zh: 每个 Pod 各需一轮。**播放**会把它们都跑完。
        ko: 파드마다 한 바퀴씩 필요합니다. **재생**을 누르면 모두 진행됩니다.
    solution: |
      kubectl delete rc web
      sim settle
    why:
      en: The RC went first. Each pod names its owner in `ownerReferences`, and another [controller](#controller), the garbage collector, deletes whatever has lost its owners. This is **cascading deletion**.
      zh: RC 先消失了。每个 Pod 都在 `ownerReferences` 里记着属主，另一个[控制器](#controller)，即垃圾收集器，会删除属主已不存在的对象。这就是**级联删除**。
      ko: RC가 먼저 사라졌습니다. 각 파드는 `ownerReferences`에 소유자를 적어 두고, 또 다른 [컨트롤러](#controller)인 가비지 수집기가 소유자가 사라진 오브젝트를 삭제합니다. 이것이 **캐스케이딩 삭제**입니다.

  - panels: [cluster, terminal]
    setup: |
      sim controller resume garbage-collector
      kubectl apply -f rc.yaml
      sim settle
      clear
    predict:
      question:
        en: The RC is back, with three pods. You delete it with `--cascade=orphan`, and then delete one pod. How many pods are there in the end?
        zh: RC 回来了，有三个 Pod。你用 `--cascade=orphan` 删除它，再删除一个 Pod。最后有几个 Pod？
        ko: RC가 파드 세 개와 함께 돌아왔습니다. `--cascade=orphan`으로 RC를 삭제한 다음 파드 하나를 삭제하면, 파드는 결국 몇 개가 될까요?
      choices: [0, 2, 3]
      answer: 2
      count: pods
    say:
      en: |
        Run this, or click `rc/web` and choose **Delete, keep its pods**.

        ```sh
        kubectl delete rc web --cascade=orphan
        ```

        Then delete one pod with its ×, and press **Play**.
      zh: |
        运行下面的命令，或者点击 `rc/web` 并选择**删除但保留 Pod**。

        ```sh
        kubectl delete rc web --cascade=orphan
        ```

        然后点 × 删除一个 Pod，再按**播放**。
      ko: |
        아래 명령을 실행하거나, `rc/web`을 클릭해 **파드는 남기고 삭제**를 고르세요.

        ```sh
        kubectl delete rc web --cascade=orphan
        ```

        그런 다음 ×로 파드 하나를 삭제하고 **재생**을 누르세요.
    goals:
      - text: {en: No RC is left, zh: RC 已不存在, ko: RC가 남아 있지 않음}
        count: rc
        is: 0
      - text:
          en: The garbage collector has orphaned a pod
          zh: 垃圾收集器已让一个 Pod 成为孤儿
          ko: 가비지 수집기가 파드 하나를 고아로 만듦
        happened: released
        by: garbage-collector
        atLeast: 1
      - text: {en: At most two pods are left, zh: 最多剩下两个 Pod, ko: 파드가 두 개 이하로 남음}
        count: pods
        atMost: 2
    hints:
      - en: If all the pods went with the RC, run `kubectl apply -f rc.yaml`, press **Play**, and try again.
        zh: 如果 Pod 都随 RC 一起消失了，运行 `kubectl apply -f rc.yaml`，按**播放**，然后重试。
        ko: 파드가 RC와 함께 모두 사라졌다면 `kubectl apply -f rc.yaml`을 실행하고 **재생**을 누른 뒤 다시 해 보세요.
    solution: |
      kubectl delete rc web --cascade=orphan
      kubectl delete $(kubectl get pods -o name | head -1) --wait=false
      sim settle
    why:
      en: The garbage collector took the owner off each pod, and only then let the RC go. The orphans run on, but nothing counts them or replaces them. Older books write this flag as `--cascade=false`.
      zh: 垃圾收集器先去掉每个 Pod 的属主，然后才让 RC 消失。孤儿 Pod 继续运行，但没有谁来计数或替换它们。较早的书把这个参数写作 `--cascade=false`。
      ko: 가비지 수집기가 각 파드에서 소유자를 떼어 낸 뒤에야 RC가 사라졌습니다. 고아 파드는 계속 실행되지만 아무도 세거나 교체하지 않습니다. 예전 책에는 이 플래그가 `--cascade=false`로 나옵니다.

  - panels: [editor, cluster]
    open: heir.yaml
    follow: replicaset-controller
    setup: |
      kubectl delete rc,rs,pods --all --force
      sed 's/replicas: 3/replicas: 2/' rc.yaml | kubectl apply -f -
      sim settle
      kubectl delete rc web --cascade=orphan
      sim settle
    predict:
      question:
        en: Two orphans have the [label](#label) `app=web`. A new ReplicaSet, `heir`, wants 3 pods with that label. How many does it create?
        zh: 两个孤儿 Pod 带有[标签](#label) `app=web`。新的 ReplicaSet `heir` 需要 3 个带该标签的 Pod。它会创建几个？
        ko: 고아 파드 두 개에 `app=web` [레이블](#label)이 있습니다. 새 ReplicaSet `heir`는 이 레이블의 파드 3개를 원합니다. 몇 개를 만들까요?
      choices: [0, 1, 3]
      answer: 1
      happened: created
    say:
      en: Press **Apply**, then **Play**. Watch the two pods in the **No owner** row.
      zh: 按**应用**，再按**播放**。留意**无属主**一行里的两个 Pod。
      ko: "**적용**을 누른 뒤 **재생**을 누르세요. **소유자 없음** 행의 두 파드를 지켜보세요."
    goals:
      - text: {en: A pod has been adopted, zh: 一个 Pod 已被收养, ko: 파드 하나가 입양됨}
        happened: adopted
        atLeast: 1
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: Apply `heir.yaml` as it is. The names show which pods are old.
        zh: 原样应用 `heir.yaml`。从名字就能看出哪些是旧 Pod。
        ko: "`heir.yaml`을 그대로 적용하세요. 이름을 보면 어느 것이 기존 파드인지 알 수 있습니다."
    solution: |
      kubectl apply -f heir.yaml
      sim settle
    why:
      en: It adopted both orphans, and made only the missing one. You swapped an RC for a ReplicaSet without restarting a container. This also gets round a [selector](#selector) that cannot be edited.
      zh: 它收养了两个孤儿，只创建了缺的那一个。你把 RC 换成了 ReplicaSet，却没有重启任何容器。遇到无法修改的[选择算符](#selector)时，也可以用这个办法。
      ko: 고아 둘을 입양하고 모자란 하나만 만들었습니다. 컨테이너를 하나도 재시작하지 않고 RC를 ReplicaSet으로 바꾼 것입니다. 수정할 수 없는 [셀렉터](#selector)를 바꿀 때도 이 방법을 씁니다.

  - panels: [controller, cluster]
    follow: replication-controller
    setup: |
      sim settle
      kubectl delete rc --all
      kubectl scale rs --all --replicas=3
      sim settle
    predict:
      question:
        en: "`heir` owns three pods with `app=web`. You bring back the RC, which also wants 3 pods with `app=web`. What happens?"
        zh: "`heir` 拥有三个 `app=web` 的 Pod。你重新创建 RC，它也需要 3 个 `app=web` 的 Pod。会怎样？"
        ko: "`heir`가 `app=web` 파드 세 개를 소유하고 있습니다. 역시 `app=web` 파드 3개를 원하는 RC를 다시 만들면 어떻게 될까요?"
      choices:
        - text: {en: They share the 3 pods, zh: 两者共用这 3 个 Pod, ko: 파드 3개를 공유합니다}
          value: 3
        - text: {en: They fight for ever, zh: 两者无休止地争夺, ko: 끝없이 다툽니다}
          value: fight
        - text: {en: Each has its own 3, zh: 各有各的 3 个, ko: 각자 3개씩 가집니다}
          value: 6
      answer: 6
      pods: app=web
    say:
      en: |
        Bring back the RC. Press **Step** and see which pods it counts, then press **Play**.

        ```sh
        kubectl apply -f rc.yaml
        ```
      zh: |
        重新创建 RC。按**单步**看看它把哪些 Pod 算在内，再按**播放**。

        ```sh
        kubectl apply -f rc.yaml
        ```
      ko: |
        RC를 다시 만드세요. **한 단계**를 눌러 어느 파드를 세는지 본 뒤 **재생**을 누르세요.

        ```sh
        kubectl apply -f rc.yaml
        ```
    goals:
      - text:
          en: The RC reports three Ready pods of its own
          zh: RC 报告自己有三个就绪的 Pod
          ko: RC가 준비된 자기 파드 세 개를 보고함
        get: rc web -o jsonpath={.status.readyReplicas}
        is: 3
    hints:
      - en: Leave `heir` where it is.
        zh: 不要动 `heir`。
        ko: "`heir`는 그대로 두세요."
    solution: |
      kubectl apply -f rc.yaml
      sim settle
    given:
      - text:
          en: "`heir` still has its three pods"
          zh: "`heir` 仍有自己的三个 Pod"
          ko: "`heir`가 여전히 파드 세 개를 가짐"
        get: rs heir -o jsonpath={.status.replicas}
        is: 3
    why:
      en: Six pods in two rows, and no fight. Labels say which pods a controller may claim; the owner reference says who has. It never counts another controller's pod. Avoid overlaps all the same, since a matching orphan goes to whichever sees it first.
      zh: 六个 Pod 分在两行，没有争夺。标签决定控制器可以认领哪些 Pod，属主引用则记录谁已经认领。控制器从不把别人的 Pod 算进来。不过仍应避免重叠：匹配的孤儿会归先看到它的一方。
      ko: 파드는 두 행에 여섯 개이고 다툼은 없습니다. 레이블은 컨트롤러가 차지할 수 있는 파드를, 소유자 참조는 누가 차지했는지를 나타냅니다. 다른 컨트롤러의 파드는 세지 않습니다. 그래도 겹치는 것은 피하세요. 일치하는 고아는 먼저 본 쪽이 가져갑니다.
