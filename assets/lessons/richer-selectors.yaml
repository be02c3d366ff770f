lesson: 1
id: richer-selectors
title: {en: Richer selectors, zh: 更强的选择算符, ko: 더 풍부한 셀렉터}
files:
  worker.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: worker
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - key: queue
            operator: Exists
          - key: debug
            operator: DoesNotExist
      template:
        metadata:
          labels:
            queue: mail
        spec:
          containers:
            - name: worker
              image: worker:v1
  both.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: both
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - key: app
            operator: In
            values: [shop, store]
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
            - name: shop
              image: shop:v1
steps:
  - panels: [editor, cluster]
    open: rs-expressions.yaml
    follow: replicaset-controller
    setup: |
      kubectl run shop-prod --image=shop:v1 -l app=shop,env=prod
      kubectl run shop-test --image=shop:v1 -l app=shop,env=test
      kubectl run store --image=shop:v1 -l app=store
      kubectl run blog-prod --image=blog:v1 -l app=blog,env=prod
      sim settle
    predict:
      question:
        en: |
          A ReplicaSet's [selector](#selector) says `app In (shop, store)` and `env NotIn (test)`. How many of these [pods](#pod) does it adopt?

          - `app=shop, env=prod`
          - `app=shop, env=test`
          - `app=store`
          - `app=blog, env=prod`
        zh: |
          一个 ReplicaSet 的[选择算符](#selector)是 `app In (shop, store)` 和 `env NotIn (test)`。下面这些 [Pod](#pod) 它会收养几个？

          - `app=shop, env=prod`
          - `app=shop, env=test`
          - `app=store`
          - `app=blog, env=prod`
        ko: |
          ReplicaSet의 [셀렉터](#selector)가 `app In (shop, store)`와 `env NotIn (test)`입니다. 다음 [파드](#pod) 중 몇 개를 입양할까요?

          - `app=shop, env=prod`
          - `app=shop, env=test`
          - `app=store`
          - `app=blog, env=prod`
      choices: [1, 2, 3, 4]
      answer: 2
      happened: adopted
    say:
      en: Press **Apply**, then **Play**. See which pods change rows. Click a pod's name to see which clauses hold for it.
      zh: 按**应用**，再按**播放**。看看哪些 Pod 换了行。点击 Pod 的名字，可以看到哪些条件对它成立。
      ko: "**적용**을 누른 뒤 **재생**을 누르세요. 어느 파드가 행을 옮기는지 보세요. 파드의 이름을 클릭해 어느 조건이 참인지 확인하세요."
    goals:
      - text:
          en: The ReplicaSet reports two Ready pods
          zh: ReplicaSet 报告有两个就绪的 Pod
          ko: ReplicaSet이 준비된 파드 두 개를 보고함
        get: rs shop -o jsonpath={.status.readyReplicas}
        is: 2
    hints:
      - en: Apply the file as it is. The pod to look at is `store`.
        zh: 原样应用文件。重点看 `store` 这个 Pod。
        ko: 파일을 그대로 적용하세요. 눈여겨볼 파드는 `store`입니다.
    solution: |
      kubectl apply -f rs-expressions.yaml
      sim settle
    given:
      - text:
          en: The two that match are `shop-prod` and `store`
          zh: 匹配的两个是 `shop-prod` 和 `store`
          ko: 일치하는 두 개는 `shop-prod`와 `store`임
        get: pods -l 'app in (shop,store),env notin (test)' -o jsonpath={.items[*].metadata.name}
        is: shop-prod store
    why:
      en: It took `shop-prod` and `store`. `In` needs the [label](#label), with one of the values. `NotIn` only rules values out, so a pod with no `env` at all passes. The other two each fail one clause.
      zh: 它收养了 `shop-prod` 和 `store`。`In` 要求[标签](#label)存在且取其中一个值。`NotIn` 只是排除某些值，所以完全没有 `env` 的 Pod 也能通过。另外两个各有一个条件不成立。
      ko: "`shop-prod`와 `store`를 입양했습니다. `In`은 [레이블](#label)이 있고 값이 목록에 있어야 합니다. `NotIn`은 값을 배제할 뿐이어서 `env`가 아예 없는 파드도 통과합니다. 나머지 둘은 조건을 하나씩 어겼습니다."

  - panels: [controller, cluster]
    follow: replicaset-controller
    setup: |
      kubectl delete rs,pods --all --force
      kubectl run shop-prod --image=shop:v1 -l app=shop,env=prod
      kubectl run shop-test --image=shop:v1 -l app=shop,env=test
      kubectl run store --image=shop:v1 -l app=store
      kubectl run blog-prod --image=blog:v1 -l app=blog,env=prod
      kubectl apply -f - <<EOF
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: shop}
      spec:
        replicas: 2
        selector:
          matchExpressions:
            - {key: app, operator: In, values: [shop, store]}
            - {key: env, operator: NotIn, values: [test]}
        template:
          metadata: {labels: {app: shop}}
          spec: {containers: [{name: shop, image: "shop:v1"}]}
      EOF
      sim settle
    say:
      en: Make the ReplicaSet swap `store` for `shop-test`, without touching any `app` label. Change the labels first, on the pods or in their details, then press **Play**.
      zh: 不改任何 `app` 标签，让 ReplicaSet 用 `shop-test` 换下 `store`。先在 Pod 上或详情里改好标签，再按**播放**。
      ko: "`app` 레이블은 건드리지 말고, ReplicaSet이 `store` 대신 `shop-test`를 갖게 하세요. 파드 위나 세부 정보에서 레이블을 먼저 바꾼 뒤 **재생**을 누르세요."
    goals:
      - text:
          en: "`store` has been released"
          zh: "`store` 已被释放"
          ko: "`store`를 놓아줌"
        get: pod store -o jsonpath={.metadata.ownerReferences[0].name}
        is: ""
      - text:
          en: "`shop-test` has been adopted"
          zh: "`shop-test` 已被收养"
          ko: "`shop-test`가 입양됨"
        get: pod shop-test -o jsonpath={.metadata.ownerReferences[0].name}
        is: shop
      - text:
          en: Both pods stay, and keep their `app` labels
          zh: 两个 Pod 都保留，`app` 标签不变
          ko: 두 파드 모두 남아 있고 `app` 레이블도 그대로임
        get: pod store shop-test -o jsonpath={.items[*].metadata.labels.app}
        is: store shop
        holds: always
    hints:
      - en: Only `env NotIn (test)` is left to play with. Make it false for one pod and true for the other.
        zh: 能利用的只剩 `env NotIn (test)`。让它对一个 Pod 不成立，对另一个成立。
        ko: 쓸 수 있는 것은 `env NotIn (test)`뿐입니다. 한 파드에서는 거짓, 다른 파드에서는 참이 되게 하세요.
      - en: Add `env=test` to `store`, and remove `env` from `shop-test`.
        zh: 给 `store` 加上 `env=test`，并移除 `shop-test` 的 `env`。
        ko: "`store`에 `env=test`를 추가하고 `shop-test`에서 `env`를 제거하세요."
    solution: |
      kubectl label pod store env=test
      kubectl label pod shop-test env-
      sim settle
    why:
      en: Every clause must hold, so one false clause puts a pod out. There is no “or” between clauses, only among the values of an `In`.
      zh: 所有条件都必须成立，只要有一个不成立，Pod 就出局。条件之间没有“或”，“或”只存在于 `In` 的各个值之间。
      ko: 모든 조건이 참이어야 하므로 하나만 거짓이어도 파드는 빠집니다. 조건 사이에는 “또는”이 없고, `In`의 값들 사이에만 있습니다.

  - panels: [editor, cluster]
    open: worker.yaml
    follow: replicaset-controller
    setup: |
      sim controller resume replicaset-controller
      kubectl delete rs,pods --all --force
      kubectl apply -f worker.yaml
      sim settle
    predict:
      question:
        en: This ReplicaSet selects `queue Exists` and `debug DoesNotExist`. You label one of its two pods `debug=false`. What does it do?
        zh: 这个 ReplicaSet 的条件是 `queue Exists` 和 `debug DoesNotExist`。你给它两个 Pod 中的一个打上 `debug=false`。它会怎么做？
        ko: 이 ReplicaSet의 조건은 `queue Exists`와 `debug DoesNotExist`입니다. 두 파드 중 하나에 `debug=false`를 붙이면 어떻게 할까요?
      choices:
        - text: {en: Keeps the pod, zh: 保留这个 Pod, ko: 파드를 그대로 둡니다}
          value: 2
        - text: {en: Releases it and makes another, zh: 释放它并再创建一个, ko: 놓아주고 새로 만듭니다}
          value: 3
      answer: 3
      pods: queue
    say:
      en: Click a pod's name, and add the label `debug=false` in its details. Then press **Play**.
      zh: 点击一个 Pod 的名字，在详情里添加标签 `debug=false`，然后按**播放**。
      ko: 파드의 이름을 클릭하고 세부 정보에서 `debug=false` 레이블을 추가하세요. 그런 다음 **재생**을 누르세요.
    goals:
      - text: {en: A pod has `debug=false`, zh: 一个 Pod 带有 `debug=false`, ko: 파드 하나에 `debug=false`가 있음}
        pods: debug=false
        atLeast: 1
      - text:
          en: Two pods that match the selector are Ready
          zh: 两个匹配选择算符的 Pod 已就绪
          ko: 셀렉터와 일치하는 파드 두 개가 준비됨
        ready: queue,!debug
        is: 2
    hints:
      - en: Label the pod in the cluster, not the template in the file.
        zh: 给集群里的 Pod 打标签，而不是改文件里的模板。
        ko: 파일의 템플릿이 아니라 클러스터의 파드에 레이블을 붙이세요.
    solution: |
      kubectl label $(kubectl get pods -o name | head -1) debug=false
      sim settle
    why:
      en: "`Exists` and `DoesNotExist` look only at the key. `false` is a string like any other, and the pod now has a `debug` label. With kubectl, this selector is written `-l 'queue,!debug'`."
      zh: "`Exists` 和 `DoesNotExist` 只看键。`false` 只是个普通字符串，而这个 Pod 现在有了 `debug` 标签。在 kubectl 里，这个选择算符写作 `-l 'queue,!debug'`。"
      ko: "`Exists`와 `DoesNotExist`는 키만 봅니다. `false`는 평범한 문자열일 뿐이고, 이 파드에는 이제 `debug` 레이블이 있습니다. kubectl에서는 이 셀렉터를 `-l 'queue,!debug'`로 씁니다."

  - panels: [editor, cluster, terminal]
    open: both.yaml
    follow: replicaset-controller
    setup: |
      kubectl delete rc,rs,pods --all --force
      kubectl run shop --image=shop:v1 -l app=shop
      kubectl run store --image=shop:v1 -l app=store
      sim settle
      clear
    say:
      en: This RC is meant to keep both `app=shop` and `app=store`. Press **Apply** and read the error. Then change the first two lines so that it works, apply again, and press **Play**.
      zh: 这个 RC 想同时管理 `app=shop` 和 `app=store`。按**应用**，读一读错误。然后修改前两行让它生效，再次应用并按**播放**。
      ko: 이 RC는 `app=shop`과 `app=store`를 함께 관리하려고 합니다. **적용**을 누르고 오류를 읽어 보세요. 그런 다음 동작하도록 처음 두 줄을 고쳐 다시 적용하고 **재생**을 누르세요.
    goals:
      - text: {en: A ReplicaSet has adopted two pods, zh: ReplicaSet 已收养两个 Pod, ko: ReplicaSet이 파드 두 개를 입양함}
        happened: adopted
        by: replicaset-controller
        atLeast: 2
    hints:
      - en: An RC does not understand `matchExpressions`. A ReplicaSet does, and it lives in another API group.
        zh: RC 不认识 `matchExpressions`，ReplicaSet 才认识，而它属于另一个 API 组。
        ko: "`matchExpressions`는 RC가 아니라 ReplicaSet이 이해하며, ReplicaSet은 다른 API 그룹에 속합니다."
      - en: "Write `apiVersion: apps/v1` and `kind: ReplicaSet`."
        zh: "写成 `apiVersion: apps/v1` 和 `kind: ReplicaSet`。"
        ko: "`apiVersion: apps/v1`과 `kind: ReplicaSet`으로 쓰세요."
    solution: |
      kubectl apply -f both.yaml
      sed -i 's#apiVersion: v1#apiVersion: apps/v1#' both.yaml
      sed -i s/ReplicationController/ReplicaSet/ both.yaml
      kubectl apply -f both.yaml
      sim settle
    why:
      en: An RC's selector is a plain map, with one value for each key. It cannot say “either of these”, “not this” or “any value”. A ReplicaSet runs the same loop, and can say all three.
      zh: RC 的选择算符只是一个普通映射，每个键对应一个值。它表达不了“其中之一”“不是这个”或“任意值”。ReplicaSet 运行同样的循环，而这三种都能表达。
      ko: RC의 셀렉터는 키마다 값이 하나인 단순한 맵입니다. “둘 중 하나”, “이것은 제외”, “아무 값이나”를 표현할 수 없습니다. ReplicaSet은 같은 루프를 돌면서 세 가지를 모두 표현합니다.
