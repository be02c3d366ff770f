lesson: 1
id: three-parts
title: {en: Three parts, zh: 三个部分, ko: 세 가지 구성 요소}
files:
  cache.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: cache
    spec:
      replicas: 2
      # no selector
      template:
        metadata:
          labels:
            app: cache
        spec:
          containers:
            - name: cache
              image: redis:7
steps:
  - panels: [editor, cluster]
    follow: replication-controller
    open: rc.yaml
    say:
      en: |
        A ReplicationController (RC) has three parts:

        - `replicas`: how many [pods](#pod)
        - the [selector](#selector): which pods count
        - the [template](#template): how to make another

        Press **Apply**. Then press **Step** three times, and see which lines of the file light up. **Play** does the rest.
      zh: |
        ReplicationController（RC）有三个部分：

        - `replicas`：要几个 [Pod](#pod)
        - [选择算符](#selector)：哪些 Pod 算数
        - [模板](#template)：怎样再造一个

        按**应用**，再按三次**单步**，看看文件里哪几行亮起。剩下的交给**播放**。
      ko: |
        ReplicationController(RC)는 세 부분으로 이루어집니다.

        - `replicas`: [파드](#pod)가 몇 개 필요한지
        - [셀렉터](#selector): 어떤 파드를 셀지
        - [템플릿](#template): 새 파드를 어떻게 만들지

        **적용**을 누른 뒤 **한 단계**를 세 번 누르며 파일의 어느 줄이 밝아지는지 보세요. 나머지는 **재생**으로 진행하세요.
    goals:
      - text: {en: Three pods are Ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: "**Apply** only stores the RC. The pods come once time moves."
        zh: "**应用**只是保存 RC。时间走起来之后才会有 Pod。"
        ko: "**적용**은 RC를 저장할 뿐입니다. 시간이 흘러야 파드가 생깁니다."
    solution: |
      kubectl apply -f rc.yaml
      sim settle
    why:
      en: One pass round the loop is a [reconcile](#reconcile), and each part serves one phase of it. Observe counts with the selector, Diff compares with `replicas`, and Act copies the template. Each copy is a [replica](#replica), named after the RC plus five random characters.
      zh: 循环的一轮叫作一次[调谐](#reconcile)，每个部分对应其中一个阶段：观察时用选择算符计数，比较时对照 `replicas`，执行时复制模板。每份拷贝是一个[副本](#replica)，名字是 RC 的名字加五个随机字符。
      ko: 루프 한 바퀴를 [조정](#reconcile)이라고 하며, 각 부분은 그중 한 단계씩 맡습니다. 관찰은 셀렉터로 세고, 비교는 `replicas`와 견주고, 실행은 템플릿을 복사합니다. 각 복사본이 [레플리카](#replica)이며, 이름은 RC 이름에 임의의 다섯 글자를 붙인 것입니다.

  - panels: [controller, cluster, terminal]
    follow: replication-controller
    setup: |
      kubectl scale rc --all --replicas=3
      sim settle
      clear
    predict:
      question:
        en: You scale from 3 pods to 5, and run `kubectl get rc` before the [controller](#controller) has had its turn. What does it show?
        zh: 你把 Pod 从 3 个扩到 5 个，并在[控制器](#controller)行动之前运行 `kubectl get rc`。会显示什么？
        ko: 파드를 3개에서 5개로 스케일하고, [컨트롤러](#controller)가 움직이기 전에 `kubectl get rc`를 실행합니다. 무엇이 보일까요?
      choices:
        - {text: "`DESIRED 3, CURRENT 3`", value: "3 and 3"}
        - {text: "`DESIRED 5, CURRENT 3`", value: 1, atLeast: 1}
        - {text: "`DESIRED 5, CURRENT 5`", value: 0}
      answer: 1
      printed: "web    5         3 "
    say:
      en: |
        Scale, and look straight away. Then press **Play**.

        ```sh
        kubectl scale rc web --replicas=5
        kubectl get rc
        ```
      zh: |
        扩容后立刻查看，然后按**播放**。

        ```sh
        kubectl scale rc web --replicas=5
        kubectl get rc
        ```
      ko: |
        스케일한 직후에 확인하세요. 그런 다음 **재생**을 누르세요.

        ```sh
        kubectl scale rc web --replicas=5
        kubectl get rc
        ```
    goals:
      - text:
          en: You have listed the RC after scaling it
          zh: 扩容之后，你已查看过 RC
          ko: 스케일한 뒤 RC를 조회함
        printed: "web    5 "
        atLeast: 1
      - text: {en: Five pods are Ready, zh: 五个 Pod 已就绪, ko: 파드 다섯 개가 준비됨}
        ready: app=web
        is: 5
    hints:
      - en: The dial runs the same `kubectl scale`. You still need `kubectl get rc`.
        zh: 旋钮运行的也是 `kubectl scale`。你还需要运行 `kubectl get rc`。
        ko: 다이얼도 같은 `kubectl scale`을 실행합니다. `kubectl get rc`는 따로 실행해야 합니다.
    solution: |
      kubectl scale rc web --replicas=5; kubectl get rc
      sim settle
    why:
      en: "`kubectl scale` makes no pods. It writes `spec.replicas`, shown as DESIRED. CURRENT and READY come from `status`, which the controller writes afterwards. So `spec` is the dial, and `status` is the reading. On a real cluster, CURRENT catches up too fast to notice."
      zh: "`kubectl scale` 不创建 Pod，它只写入 `spec.replicas`，即 DESIRED。CURRENT 和 READY 来自 `status`，由控制器随后写入。所以 `spec` 是旋钮，`status` 是读数。在真实集群里，CURRENT 跟得太快，很难察觉。"
      ko: "`kubectl scale`은 파드를 만들지 않습니다. DESIRED로 표시되는 `spec.replicas`를 쓸 뿐입니다. CURRENT와 READY는 컨트롤러가 나중에 쓰는 `status`에서 옵니다. 즉 `spec`은 다이얼이고 `status`는 측정값입니다. 실제 클러스터에서는 CURRENT가 워낙 빨리 따라와서 알아채기 어렵습니다."

  - panels: [editor, cluster, terminal]
    setup: |
      sim controller resume replication-controller
      kubectl scale rc --all --replicas=5
      sim settle
      clear
    say:
      en: |
        Open the RC as the cluster stores it.

        ```sh
        kubectl edit rc web
        ```

        Set `replicas` under `spec` to 2. Press **Apply**, then **Play**.
      zh: |
        打开集群里保存的那份 RC。

        ```sh
        kubectl edit rc web
        ```

        把 `spec` 下的 `replicas` 改为 2。按**应用**，再按**播放**。
      ko: |
        클러스터에 저장된 그대로의 RC를 여세요.

        ```sh
        kubectl edit rc web
        ```

        `spec` 아래의 `replicas`를 2로 바꾸세요. **적용**을 누른 뒤 **재생**을 누르세요.
    goals:
      - text: {en: "`spec.replicas` is 2", zh: "`spec.replicas` 为 2", ko: "`spec.replicas`가 2임"}
        get: rc web -o jsonpath={.spec.replicas}
        is: 2
      - text: {en: There are exactly two pods, zh: 恰好有两个 Pod, ko: 파드가 정확히 두 개임}
        count: pods -l app=web
        is: 2
    hints:
      - en: There is a `replicas` under `status` too. That one is the controller's report, and editing it does nothing.
        zh: "`status` 下也有一个 `replicas`。那是控制器的报告，改它没有用。"
        ko: "`status` 아래에도 `replicas`가 있습니다. 그것은 컨트롤러의 보고이므로 고쳐도 소용없습니다."
    solution: |
      kubectl patch rc web -p '{"spec":{"replicas":2}}'
      sim settle
    why:
      en: The dial, `scale`, `edit` and `apply` all write the same field, and the controller does not care which you used. But a file that still says 3 will undo this the next time it is applied.
      zh: 旋钮、`scale`、`edit` 和 `apply` 写的都是同一个字段，控制器不在乎你用哪一种。不过，如果文件里仍然是 3，下次应用时就会撤销这次修改。
      ko: 다이얼, `scale`, `edit`, `apply`는 모두 같은 필드를 쓰며 컨트롤러는 어느 것을 썼는지 신경 쓰지 않습니다. 다만 파일에 여전히 3이라고 적혀 있다면 다음에 적용할 때 이 변경이 되돌려집니다.

  - open: cache.yaml
    setup: |
      kubectl delete rc cache --ignore-not-found
      sim settle
    predict:
      question:
        en: The RC in `cache.yaml` has no selector. What happens when you apply it?
        zh: "`cache.yaml` 里的 RC 没有选择算符。应用它会怎样？"
        ko: "`cache.yaml`의 RC에는 셀렉터가 없습니다. 적용하면 어떻게 될까요?"
      choices:
        - text: {en: It is refused, zh: 被拒绝, ko: 거부됩니다}
          value: refused
        - text: {en: It counts every pod, zh: 它把所有 Pod 都算上, ko: 모든 파드를 셉니다}
          value: "{}"
        - text: {en: It selects by its template's labels, zh: 它按模板的标签来选择, ko: 템플릿의 레이블로 선택합니다}
          value: '{"app":"cache"}'
      answer: '{"app":"cache"}'
      get: rc cache -o jsonpath={.spec.selector}
    say:
      en: |
        Press **Apply**, then **Play**. Look at the SELECTOR column.

        ```sh
        kubectl get rc -o wide
        ```
      zh: |
        按**应用**，再按**播放**。看看 SELECTOR 这一列。

        ```sh
        kubectl get rc -o wide
        ```
      ko: |
        **적용**을 누른 뒤 **재생**을 누르세요. SELECTOR 열을 확인하세요.

        ```sh
        kubectl get rc -o wide
        ```
    goals:
      - text:
          en: The selector of `cache` has `app=cache`
          zh: "`cache` 的选择算符含有 `app=cache`"
          ko: "`cache`의 셀렉터에 `app=cache`가 있음"
        get: rc cache -o jsonpath={.spec.selector.app}
        is: cache
      - text: {en: Two `cache` pods are Ready, zh: 两个 `cache` Pod 已就绪, ko: "`cache` 파드 두 개가 준비됨"}
        ready: app=cache
        atLeast: 2
    hints:
      - en: Apply `cache.yaml` as it is.
        zh: 原样应用 `cache.yaml` 即可。
        ko: "`cache.yaml`을 그대로 적용하세요."
    solution: |
      kubectl apply -f cache.yaml
      sim settle
      kubectl get rc -o wide
    why:
      en: The [API server](#api-server) filled in the selector from the template's [labels](#label), so the RC still has all three parts. Its successor, the ReplicaSet, makes you write the selector out.
      zh: "[API 服务器](#api-server)用模板的[标签](#label)补上了选择算符，所以这个 RC 仍然三个部分俱全。它的后继者 ReplicaSet 则要求你明确写出选择算符。"
      ko: "[API 서버](#api-server)가 템플릿의 [레이블](#label)로 셀렉터를 채웠으므로 이 RC에도 세 부분이 모두 있습니다. 후속인 ReplicaSet에서는 셀렉터를 직접 적어야 합니다."
