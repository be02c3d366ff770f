lesson: 1
id: data-outlives-the-pod
title: {en: Data outlives the pod, zh: 数据比 Pod 活得久, ko: 데이터는 파드보다 오래 삽니다}
files:
  diary.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: diary
    spec:
      replicas: 2
      serviceName: diary
      selector:
        matchLabels:
          app: diary
      template:
        metadata:
          labels:
            app: diary
        spec:
          containers:
            - name: diary
              image: diary:v1
              volumeMounts:
                - name: scratch
                  mountPath: /scratch
                - name: data
                  mountPath: /data
          volumes:
            - name: scratch
              emptyDir: {}
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests:
                storage: 1Gi
steps:
  - panels: [cluster, terminal]
    follow: statefulset-controller
    setup: |
      sim image add - <<'EOF'
      names: [diary]
      command: [diary]
      files:
        /usr/local/bin/diary: |
          look() {
            if [ -f $2/note ]; then echo "$1: $(cat $2/note)"; else echo "$1: empty"; fi
            echo "a note from $(hostname)" > $2/note
          }
          trap 'exit 0' TERM
          look container /tmp
          look emptyDir /scratch
          look claim /data
          sleep infinity &
          wait
      EOF
      kubectl apply -f storage-class.yaml -f diary.yaml
      sim run 10s
      clear
    predict:
      question:
        en: "Each [pod](#pod) of `diary` leaves a note in three places: its container's own files, an `emptyDir` [volume](#volume), and a disk that it has [claimed](#claim). A container crashes and restarts. Which notes are left?"
        zh: "`diary` 的每个 [Pod](#pod) 会在三个地方各留一张便条：容器自己的文件里、一个 `emptyDir` [卷](#volume)里，以及通过[卷声明](#claim)申领的磁盘上。容器崩溃后重启了。哪些便条还在？"
        ko: "`diary`의 [파드](#pod)는 저마다 세 곳에 메모를 남깁니다. 컨테이너 자체의 파일, `emptyDir` [볼륨](#volume), [클레임](#claim)으로 얻은 디스크입니다. 컨테이너가 크래시 후 재시작하면 어느 메모가 남아 있을까요?"
      choices:
        - text: {en: All three, zh: 三张都在, ko: 셋 모두}
          value: all
        - text: {en: The emptyDir's and the claim's, zh: emptyDir 和卷声明里的, ko: emptyDir와 클레임의 메모}
          value: 1
          atLeast: 1
        - text: {en: Only the claim's, zh: 只有卷声明里的, ko: 클레임의 메모만}
          value: 0
      answer: 1
      printed: "container: empty\nemptyDir: a note"
    say:
      en: |
        Click `diary-0` and press **Crash**. Then let it restart, and read its log, which says what it found.

        ```sh
        sim run 15s
        kubectl logs diary-0
        ```
      zh: |
        点击 `diary-0`，按**使其崩溃**。等它重启后读一读日志，上面写着它找到了什么。

        ```sh
        sim run 15s
        kubectl logs diary-0
        ```
      ko: |
        `diary-0`을 클릭하고 **크래시**를 누르세요. 재시작을 기다린 뒤, 무엇을 찾았는지 적힌 로그를 읽어 보세요.

        ```sh
        sim run 15s
        kubectl logs diary-0
        ```
    goals:
      - text: {en: A container has restarted, zh: 一个容器已重启, ko: 컨테이너가 재시작됨}
        restarts: app=diary
        atLeast: 1
      - &read
        text: {en: Its new log is in the terminal, zh: 终端里有它的新日志, ko: 새 로그가 터미널에 나옴}
        printed: "claim: a note"
        atLeast: 1
    hints:
      - en: Crash it first, then press **Run**. Do not delete the pod yet.
        zh: 先让它崩溃，再按**运行**。先别删除 Pod。
        ko: 먼저 크래시시킨 뒤 **실행**을 누르세요. 파드는 아직 삭제하지 마세요.
    solution: |
      sim crash diary-0
      sim run 15s
      kubectl logs diary-0
    why:
      en: The [kubelet](#kubelet) started a new container from the image, so the old one's own files are gone. But it is still the same pod, and an `emptyDir` belongs to the pod. It is only empty when the pod begins.
      zh: "[kubelet](#kubelet) 从镜像启动了一个新容器，所以旧容器自己的文件没了。但 Pod 还是同一个，而 `emptyDir` 属于 Pod。它只在 Pod 刚开始时是空的。"
      ko: "[kubelet](#kubelet)이 이미지에서 새 컨테이너를 시작했으므로 옛 컨테이너 자체의 파일은 사라졌습니다. 하지만 파드는 그대로이고, `emptyDir`는 파드의 것입니다. 파드가 처음 시작할 때만 비어 있습니다."

  - panels: [cluster, terminal]
    follow: statefulset-controller
    setup: |
      kubectl delete statefulset,pvc --all
      kubectl apply -f diary.yaml
      sim run 10s
      clear
    predict:
      question:
        en: Now you delete the whole pod, and the StatefulSet makes a new `diary-0`. Which notes does that one find?
        zh: 现在你删除整个 Pod，StatefulSet 会新建一个 `diary-0`。它能找到哪些便条？
        ko: 이번에는 파드를 통째로 삭제하고, StatefulSet이 새 `diary-0`을 만듭니다. 새 파드는 어느 메모를 찾을까요?
      choices:
        - text: {en: "None: it gets a new disk", zh: 一张也没有：它得到一块新磁盘, ko: "없음: 새 디스크를 받습니다"}
          value: none
        - text: {en: The emptyDir's and the claim's, zh: emptyDir 和卷声明里的, ko: emptyDir와 클레임의 메모}
          value: 0
        - text: {en: Only the claim's, zh: 只有卷声明里的, ko: 클레임의 메모만}
          value: 1
          atLeast: 1
      answer: 1
      printed: "emptyDir: empty\nclaim: a note"
    say:
      en: |
        Delete `diary-0` with its ×, and press **Play**. Watch the claims under the board. Then read the new pod's log.

        ```sh
        sim settle
        kubectl logs diary-0
        ```
      zh: |
        用 × 删除 `diary-0`，然后按**播放**。留意节点下方的卷声明。之后读一读新 Pod 的日志。

        ```sh
        sim settle
        kubectl logs diary-0
        ```
      ko: |
        ×로 `diary-0`을 삭제하고 **재생**을 누르세요. 보드 아래의 클레임을 지켜본 뒤 새 파드의 로그를 읽어 보세요.

        ```sh
        sim settle
        kubectl logs diary-0
        ```
    goals:
      - text: {en: A pod has been replaced, zh: 一个 Pod 已被替换, ko: 파드 하나가 교체됨}
        happened: created
        by: statefulset-controller
        atLeast: 1
      - *read
    hints:
      - en: Delete the pod first, then press **Run**.
        zh: 先删除 Pod，再按**运行**。
        ko: 먼저 파드를 삭제한 뒤 **실행**을 누르세요.
    solution: |
      kubectl delete pod diary-0 --wait=false
      sim run 5s
      kubectl logs diary-0
    why:
      en: The `emptyDir` went with the pod. A claim, in full a PersistentVolumeClaim, is an object of its own, and it kept its disk. From its `volumeClaimTemplates`, the StatefulSet makes one for each pod name, so every `diary-0` gets `data-diary-0`, and never its neighbour's.
      zh: "`emptyDir` 随 Pod 一起消失了。卷声明（PersistentVolumeClaim）是独立的对象，它的磁盘还在。StatefulSet 按 `volumeClaimTemplates` 为每个 Pod 名字各建一个卷声明，所以每一任 `diary-0` 拿到的都是 `data-diary-0`，不会拿错。"
      ko: "`emptyDir`는 파드와 함께 사라졌습니다. 클레임(PersistentVolumeClaim)은 별개의 오브젝트여서 디스크를 그대로 지켰습니다. StatefulSet은 `volumeClaimTemplates`로 파드 이름마다 클레임을 하나씩 만들므로, `diary-0`은 언제나 이웃의 것이 아닌 `data-diary-0`을 받습니다."

  - panels: [cluster]
    follow: statefulset-controller
    setup: |
      kubectl apply -f diary.yaml
      sim run 10s
    predict:
      question:
        en: The StatefulSet made two pods and two claims. You delete it, along with its pods. How many claims are left?
        zh: 这个 StatefulSet 创建了两个 Pod 和两个卷声明。你把它连同 Pod 一起删除。还剩几个卷声明？
        ko: StatefulSet은 파드 두 개와 클레임 두 개를 만들었습니다. 이를 파드와 함께 삭제하면 클레임은 몇 개 남을까요?
      choices:
        - text: {en: Both, zh: 两个都在, ko: 둘 다}
          value: 2
        - text: {en: "Only the first pod's", zh: 只剩第一个 Pod 的, ko: 첫 파드의 것만}
          value: 1
        - text: {en: None, zh: 一个不剩, ko: 하나도 없음}
          value: 0
      answer: 2
      count: pvc
    say:
      en: Click the name of the StatefulSet's row, and press **Delete with its pods**. Then press **Play**.
      zh: 点击 StatefulSet 那一行的名字，按**连同 Pod 一起删除**。然后按**播放**。
      ko: StatefulSet 행의 이름을 클릭하고 **파드와 함께 삭제**를 누르세요. 그런 다음 **재생**을 누르세요.
    goals:
      - text: {en: The StatefulSet and its pods are gone, zh: StatefulSet 及其 Pod 都已消失, ko: StatefulSet과 그 파드가 사라짐}
        count: statefulsets,pods
        is: 0
    hints:
      - en: The row's name is `statefulset/diary`. Leave the claims alone.
        zh: 那一行的名字是 `statefulset/diary`。不要动卷声明。
        ko: 행의 이름은 `statefulset/diary`입니다. 클레임은 건드리지 마세요.
    solution: |
      kubectl delete statefulset diary
      sim settle
    why:
      en: The StatefulSet [owns](#owner) its pods, but by default not its claims. A pod can be made again from a template, and data cannot. Scaling down keeps the claims too. In a cloud, you go on paying for these disks.
      zh: StatefulSet [拥有](#owner)它的 Pod，但默认并不拥有卷声明。Pod 可以照模板再造，数据却不能。缩容同样会保留卷声明。在云上，这些磁盘会继续计费。
      ko: StatefulSet은 파드를 [소유](#owner)하지만, 기본적으로 클레임은 소유하지 않습니다. 파드는 템플릿으로 다시 만들 수 있어도 데이터는 그럴 수 없기 때문입니다. 스케일 다운해도 클레임은 남습니다. 클라우드라면 이 디스크의 요금도 계속 나갑니다.

  - panels: [cluster, terminal]
    follow: statefulset-controller
    setup: |
      clear
    predict:
      question:
        en: You delete the claim `data-diary-1`, and create the StatefulSet again. What becomes of `diary-1`?
        zh: 你删除卷声明 `data-diary-1`，再重新创建 StatefulSet。`diary-1` 会怎样？
        ko: 클레임 `data-diary-1`을 삭제하고 StatefulSet을 다시 만듭니다. `diary-1`은 어떻게 될까요?
      choices:
        - text: {en: It finds its note on the old disk, zh: 在旧磁盘上找到便条, ko: 옛 디스크에서 메모를 찾습니다}
          value: 0
        - text: {en: It starts with an empty disk, zh: 带着一块空磁盘启动, ko: 빈 디스크로 시작합니다}
          value: 1
          atLeast: 1
        - text: {en: It cannot start, zh: 无法启动, ko: 시작하지 못합니다}
          value: stuck
      answer: 1
      printed: "claim: empty"
    say:
      en: |
        Click `data-diary-1` under the board, and press **Delete**. Then bring the StatefulSet back, and compare the logs.

        ```sh
        sim settle
        kubectl apply -f diary.yaml
        sim run 10s
        kubectl logs -l app=diary --prefix
        ```
      zh: |
        点击节点下方的 `data-diary-1`，按**删除**。然后重建 StatefulSet，比较两份日志。

        ```sh
        sim settle
        kubectl apply -f diary.yaml
        sim run 10s
        kubectl logs -l app=diary --prefix
        ```
      ko: |
        보드 아래의 `data-diary-1`을 클릭하고 **삭제**를 누르세요. 그런 다음 StatefulSet을 되살리고 두 로그를 비교해 보세요.

        ```sh
        sim settle
        kubectl apply -f diary.yaml
        sim run 10s
        kubectl logs -l app=diary --prefix
        ```
    goals:
      - text: {en: "`data-diary-1` has been deleted", zh: "已删除 `data-diary-1`", ko: "`data-diary-1`을 삭제함"}
        printed: persistentvolumeclaim "data-diary-1" deleted
        atLeast: 1
      - text: {en: Two pods are Ready, zh: 两个 Pod 已就绪, ko: 파드 두 개가 준비됨}
        ready: app=diary
        is: 2
      - text: {en: Their logs are in the terminal, zh: 终端里有它们的日志, ko: 두 파드의 로그가 터미널에 나옴}
        printed: "claim: a note from diary-0"
        atLeast: 1
    hints:
      - en: Delete the claim first. While a pod uses it, its deletion has to wait.
        zh: 先删除卷声明。只要还有 Pod 在用它，删除就得等着。
        ko: 클레임을 먼저 삭제하세요. 파드가 쓰는 동안에는 삭제가 미뤄집니다.
    solution: |
      kubectl delete pvc data-diary-1
      sim settle
      kubectl apply -f diary.yaml
      sim run 10s
      kubectl logs -l app=diary --prefix
    given:
      - text: {en: "There are two disks, not three", zh: 磁盘有两块，而不是三块, ko: 디스크가 셋이 아니라 둘임}
        count: pv
        is: 2
    why:
      en: "`diary-0` got its note back, even from a new StatefulSet. The other disk was destroyed with its claim, because its reclaim policy was `Delete`, the default for disks made on demand. `Retain` would have kept it for you to rescue. A claim outlives pods, but it is no backup."
      zh: 即使 StatefulSet 是新建的，`diary-0` 也找回了便条。另一块磁盘随卷声明一起被销毁了，因为它的回收策略是 `Delete`，这是按需制备的磁盘的默认值。换成 `Retain`，磁盘就会留下来等你抢救。卷声明比 Pod 活得久，但它不是备份。
      ko: StatefulSet이 새것인데도 `diary-0`은 메모를 되찾았습니다. 다른 디스크는 클레임과 함께 없어졌습니다. 반환 정책이 동적으로 만든 디스크의 기본값인 `Delete`였기 때문입니다. `Retain`이었다면 복구할 수 있게 남았을 것입니다. 클레임은 파드보다 오래 살지만 백업은 아닙니다.
