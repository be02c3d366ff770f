lesson: 1
id: crd-is-only-a-word
title:
  en: A CRD is only a word
  zh: CRD 只是一个词
  ko: CRD는 단어일 뿐입니다
steps:
  - panels: [editor, terminal]
    open: mysql.yaml
    predict:
      question:
        en: "You want a database, so you apply a file with `kind: MySQL` to a new cluster. What happens?"
        zh: "你想要一个数据库，于是向一个全新的集群应用了写有 `kind: MySQL` 的文件。会发生什么？"
        ko: "데이터베이스가 필요해서 새 클러스터에 `kind: MySQL`이라고 쓴 파일을 적용합니다. 어떻게 될까요?"
      choices:
        - text: {en: It is stored, zh: 它被保存下来, ko: 저장됨}
          value: 0
        - text: {en: It is refused, zh: 它被拒绝, ko: 거부됨}
          value: 1
          atLeast: 1
      answer: 1
      printed: no matches for kind
    say:
      en: This is all you would like to have to write. Press **Apply** and read the answer.
      zh: 你希望自己只需要写这么多。按**应用**，读一读返回的结果。
      ko: 이만큼만 쓰면 되기를 바랄 것입니다. **적용**을 누르고 응답을 읽어 보세요.
    goals:
      - text: {en: You have tried to apply the MySQL, zh: 你已尝试应用这个 MySQL, ko: MySQL 적용을 시도함}
        printed: no matches for kind
        atLeast: 1
    hints:
      - en: |
          Or by command:

          ```sh
          kubectl apply -f mysql.yaml
          ```
        zh: |
          也可以用命令：

          ```sh
          kubectl apply -f mysql.yaml
          ```
        ko: |
          명령으로도 할 수 있습니다.

          ```sh
          kubectl apply -f mysql.yaml
          ```
    solution: |
      kubectl apply -f mysql.yaml
    why:
      en: |
        kubectl asked the [API server](#api-server) which kinds it knows, and MySQL is not one of them. There
        is nowhere to send the file.
      zh: kubectl 询问了 [API 服务器](#api-server)认识哪些类别，其中没有 MySQL。这个文件无处可送。
      ko: kubectl이 [API 서버](#api-server)에 어떤 종류를 아는지 물었는데, 그중에 MySQL은 없습니다. 파일을 보낼 곳이 없습니다.

  - setup: |
      kubectl delete crd mysqls.example.com --ignore-not-found
    open: mysql-crd.yaml
    say:
      en: |
        Teach it the word. A [CRD](#crd) gives a kind its names and a schema for its fields. Find both in this
        file, and press **Apply**.
      zh: 把这个词教给它。[CRD](#crd) 为一个类别定义名称，以及各字段的模式。在文件里找到这两部分，然后按**应用**。
      ko: 그 단어를 가르치세요. [CRD](#crd)는 새 종류의 이름과 필드의 스키마를 정합니다. 이 파일에서 둘을 찾아본 뒤 **적용**을 누르세요.
    goals:
      - text:
          en: The CRD `mysqls.example.com` exists
          zh: CRD `mysqls.example.com` 已存在
          ko: CRD `mysqls.example.com`이 있음
        count: crd mysqls.example.com
        is: 1
    hints:
      - en: |
          Or by command:

          ```sh
          kubectl apply -f mysql-crd.yaml
          ```
        zh: |
          也可以用命令：

          ```sh
          kubectl apply -f mysql-crd.yaml
          ```
        ko: |
          명령으로도 할 수 있습니다.

          ```sh
          kubectl apply -f mysql-crd.yaml
          ```
    solution: |
      kubectl apply -f mysql-crd.yaml
    why:
      en: |
        The API server now serves a new kind, with no restart and no code. `get`, `watch`, `label` and
        `delete` work on it as on any other.
      zh: API 服务器现在提供了一个新类别，不用重启，也不用写代码。`get`、`watch`、`label` 和 `delete` 对它同样适用。
      ko: 이제 API 서버는 재시작도 코드도 없이 새 종류를 제공합니다. 다른 종류와 똑같이 `get`, `watch`, `label`, `delete`를 쓸 수 있습니다.

  - panels: [cluster, terminal]
    setup: |
      kubectl delete mysql --all
    predict:
      question:
        en: |
          The CRD is installed. You apply a MySQL that asks for one primary and 2 replicas. How many
          [pods](#pod) run a minute later?
        zh: CRD 已经安装好了。你应用一个 MySQL，要求一个主库和 2 个副本。一分钟后有几个 [Pod](#pod) 在运行？
        ko: CRD가 설치되었습니다. 프라이머리 하나와 레플리카 2개를 요청하는 MySQL을 적용합니다. 1분 뒤 실행 중인 [파드](#pod)는 몇 개일까요?
      choices: [0, 2, 3]
      answer: 0
      pods: ""
    say:
      en: |
        Apply the same MySQL again, and give the cluster a minute. Look for it on the shelf under the nodes.

        ```sh
        kubectl apply -f mysql.yaml
        sim run 1m
        kubectl get mysql,pods
        ```
      zh: |
        再次应用同一个 MySQL，给集群一分钟时间。在节点下方的搁架上找找它。

        ```sh
        kubectl apply -f mysql.yaml
        sim run 1m
        kubectl get mysql,pods
        ```
      ko: |
        같은 MySQL을 다시 적용하고 클러스터에 1분을 주세요. 노드 아래의 선반에서 찾아보세요.

        ```sh
        kubectl apply -f mysql.yaml
        sim run 1m
        kubectl get mysql,pods
        ```
    goals:
      - text: {en: A MySQL is stored, zh: 已保存一个 MySQL, ko: MySQL 하나가 저장됨}
        count: mysql
        atLeast: 1
      - text:
          en: A minute has passed since
          zh: 此后已过去一分钟
          ko: 그 뒤로 1분이 지남
        waited: seconds
        atLeast: 60
      - text: {en: There are no pods, zh: 没有任何 Pod, ko: 파드가 없음}
        pods: ""
        is: 0
    hints:
      - en: Nothing is waiting to happen, so only `sim run` moves the clock.
        zh: 没有任何待办的事，所以只有 `sim run` 能让时钟前进。
        ko: 기다리는 일이 없으므로 `sim run`만 시계를 움직입니다.
    solution: |
      kubectl apply -f mysql.yaml
      sim run 1m
      kubectl get mysql,pods
    why:
      en: |
        Stored, and nothing more. No [controller](#controller) is watching this kind, so no pod starts and
        nobody fills in `READY` or `PRIMARY`. It is a thermostat dial with no wires behind it.
      zh: 只是被保存了，仅此而已。没有[控制器](#controller)在监视这个类别，所以没有 Pod 启动，也没有谁去填写 `READY` 和 `PRIMARY`。它就像一个背后没有接线的温控器旋钮。
      ko: 저장되었을 뿐입니다. 이 종류를 지켜보는 [컨트롤러](#controller)가 없으므로 파드도 시작되지 않고 `READY`나 `PRIMARY`를 채우는 쪽도 없습니다. 뒤에 전선이 없는 온도 조절기 다이얼인 셈입니다.

  - panels: [editor, terminal]
    open: mysql.yaml
    predict:
      question:
        en: |
          The CRD's schema says `maximum: 5` for `replicas`, but there is no controller. You change `replicas`
          from 2 to 9. What is stored?
        zh: "CRD 的模式为 `replicas` 规定了 `maximum: 5`，但没有控制器。你把 `replicas` 从 2 改成 9。保存下来的是多少？"
        ko: "CRD의 스키마는 `replicas`에 `maximum: 5`를 정해 두었지만 컨트롤러는 없습니다. `replicas`를 2에서 9로 바꿉니다. 어떤 값이 저장될까요?"
      choices: [2, 5, 9]
      answer: 2
      get: mysql orders -o jsonpath={.spec.replicas}
    say:
      en: "Set `replicas: 9` and press **Apply**."
      zh: "设置 `replicas: 9`，然后按**应用**。"
      ko: "`replicas: 9`로 바꾸고 **적용**을 누르세요."
    goals:
      - text: {en: You have tried more than 5 replicas, zh: 你已尝试超过 5 个副本, ko: 5개가 넘는 레플리카를 시도함}
        printed: less than or equal to 5
        atLeast: 1
    hints:
      - en: Any number above 5 will do.
        zh: 任何大于 5 的数都可以。
        ko: 5보다 큰 수면 무엇이든 됩니다.
    solution: |
      kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":9}}'
      kubectl get mysql
    why:
      en: |
        The API server itself enforces the schema, so the change was refused and 2 stays. A CRD gives you
        storage, validation and watches. For behaviour you need a controller, and the two together are an
        [operator](#operator).
      zh: 模式由 API 服务器亲自校验，所以修改被拒绝，仍然是 2。CRD 提供存储、校验和监视。要有行为，还需要控制器；两者合起来就是 [Operator](#operator)。
      ko: 스키마는 API 서버가 직접 검사하므로 변경은 거부되고 2가 그대로 남습니다. CRD는 저장, 검증, 워치를 제공합니다. 동작에는 컨트롤러가 필요하며, 이 둘을 합친 것이 [오퍼레이터](#operator)입니다.
