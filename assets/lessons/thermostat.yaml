lesson: 1
id: thermostat
title: {en: The thermostat, zh: 恒温器, ko: 온도 조절기}
steps:
  - panels: [controller, cluster]
    follow: thermostat
    setup: |
      kubectl apply -f room-crd.yaml
      kubectl apply -f room.yaml
    say:
      en: |
        This room is at 29°. The dial says 26°: that is the **setpoint**.

        Time is paused. Press **Step** three times, and watch the loop go round the dial.
      zh: |
        房间现在是 29°，旋钮指向 26°：这就是**设定值**。

        时间已暂停。按三次**单步**，看循环绕着旋钮走一圈。
      ko: |
        방은 29°이고 다이얼은 26°를 가리킵니다. 이 26°가 **설정값**입니다.

        시간은 멈춰 있습니다. **한 단계**를 세 번 누르면서 루프가 다이얼 둘레를 도는 것을 보세요.
    goals:
      - text: {en: The cooling is switched on, zh: 制冷已开启, ko: 냉방이 켜짐}
        happened: switched
        atLeast: 1
    hints:
      - en: Each press goes one stop round the loop. Nothing changes until the third, **Act**.
        zh: 每按一次，循环前进一站。到第三站**执行**才会有变化。
        ko: 한 번 누를 때마다 루프를 한 칸씩 돕니다. 세 번째인 **실행**에서야 변화가 생깁니다.
    solution: |
      sim settle
    why:
      en: "**Observe** what is. **Diff** it against what you want. **Act** on the gap. Then go round again. That is all a thermostat does."
      zh: "**观察**现状，与期望**比较**，再针对差距**执行**。然后再来一圈。恒温器做的就只有这些。"
      ko: 현재 상태를 **관찰**하고, 원하는 상태와 **비교**하고, 그 차이만큼 **실행**합니다. 그리고 다시 한 바퀴 돕니다. 온도 조절기가 하는 일은 이것이 전부입니다.

  - follow: thermostat
    setup: |
      kubectl delete rooms --all
      kubectl apply -f room.yaml
      sim settle
    predict:
      question:
        en: It is 34° outside. The room reaches 26° and the cooling stops. If nobody touches the dial, does it ever start again?
        zh: 室外 34°。房间降到 26° 后制冷停止。如果没人碰旋钮，它还会再启动吗？
        ko: 바깥은 34°입니다. 방이 26°까지 식으면 냉방이 멈춥니다. 아무도 다이얼을 건드리지 않아도 다시 켜질까요?
      choices:
        - text: {en: "No, the job is done", zh: 不会，任务已经完成, ko: "아니요, 할 일이 끝났습니다"}
          value: 1
        - text: {en: "Yes, by itself", zh: 会，它会自己启动, ko: "예, 스스로 켜집니다"}
          value: 2
          atLeast: 2
      answer: 2
      happened: switched
    say:
      en: Press **Play**, and watch the room and the dial. **Skip wait** jumps to the next degree.
      zh: 按**播放**，观察房间和旋钮。**跳过等待**可以直接跳到下一次温度变化。
      ko: "**재생**을 누르고 방과 다이얼을 지켜보세요. **대기 건너뛰기**를 누르면 다음 온도 변화로 넘어갑니다."
    goals:
      - text: {en: The cooling has switched on or off twice, zh: 制冷已开或关两次, ko: 냉방이 두 번 켜지거나 꺼짐}
        happened: switched
        atLeast: 2
    hints:
      - en: Keep going after 26°. Heat is still leaking in.
        zh: 到 26° 之后继续运行。热量还在渗进来。
        ko: 26°가 된 뒤에도 계속 진행하세요. 열은 여전히 들어오고 있습니다.
    solution: |
      sim run 55s
    why:
      en: A setpoint is never finished. The world drifts, the loop sees a gap, and it acts again. Cruise control holds a speed this way, and a keep-warm kettle a temperature. To get something else, you only turn the dial.
      zh: 设定值没有“完成”的时候。现实一偏离，循环就发现差距并再次执行。定速巡航这样保持车速，保温水壶这样保持水温。想要别的结果，只需转动旋钮。
      ko: 설정값에는 끝이 없습니다. 현실이 어긋나면 루프가 차이를 보고 다시 실행합니다. 크루즈 컨트롤은 속도를, 보온 주전자는 온도를 이렇게 유지합니다. 다른 결과를 원하면 다이얼만 돌리면 됩니다.

  - follow: replication-controller
    setup: |
      kubectl delete rooms --all
      kubectl apply -f rc.yaml
      sim settle
    predict:
      question:
        en: The room has become a Kubernetes cluster. The same loop now counts [pods](#pod), small running programs, and wants 3. You delete one. How many are there in the end?
        zh: 房间变成了 Kubernetes 集群。还是那个循环，现在数的是 [Pod](#pod)，也就是运行中的小程序，它想要 3 个。你删除一个，最后会有几个？
        ko: 방이 쿠버네티스 클러스터가 되었습니다. 같은 루프가 이제 [파드](#pod), 즉 실행 중인 작은 프로그램을 세며 3개를 원합니다. 하나를 삭제하면 결국 몇 개가 될까요?
      choices: [2, 3, 4]
      answer: 3
      pods: app=web
    say:
      en: Delete a pod with its ×. Then press **Step** until three are ready, and watch the same loop go round.
      zh: 点 × 删除一个 Pod，然后按**单步**，直到三个 Pod 都就绪。看，转的还是同一个循环。
      ko: ×를 눌러 파드 하나를 삭제하세요. 그런 다음 세 개가 준비될 때까지 **한 단계**를 누르며, 같은 루프가 도는 것을 보세요.
    goals:
      - text: {en: A new pod has been made, zh: 已创建一个新 Pod, ko: 새 파드 하나가 만들어짐}
        happened: created
        atLeast: 1
      - text: {en: Three pods are ready, zh: 三个 Pod 已就绪, ko: 파드 세 개가 준비됨}
        ready: app=web
        is: 3
    hints:
      - en: The new pod needs a moment to start. Keep pressing **Step**, or press **Play**.
        zh: 新 Pod 启动需要一点时间。继续按**单步**，或者按**播放**。
        ko: 새 파드가 시작되려면 잠시 걸립니다. **한 단계**를 계속 누르거나 **재생**을 누르세요.
    solution: |
      kubectl delete $(kubectl get pods -o name | head -1) --wait=false
      sim settle
    values:
      made: {happened: created}
    why:
      en: It counted too few, wanted 3, and made {made}. It is the thermostat's loop, with pods for degrees.
      zh: 数下来不够，期望 3 个，于是创建了 {made} 个。这就是恒温器的循环，只是把温度换成了 Pod。
      ko: 세어 보니 모자라고 3개를 원하므로 {made}개를 만들었습니다. 온도가 파드로 바뀌었을 뿐, 온도 조절기와 같은 루프입니다.

  - follow: replication-controller
    setup: |
      sim controller resume replication-controller
      kubectl apply -f rc.yaml
      sim settle
    say:
      en: Get five pods without creating any yourself.
      zh: 不要自己创建 Pod，让集群里有五个 Pod。
      ko: 파드를 직접 만들지 않고 다섯 개로 늘려 보세요.
    goals:
      - text: {en: The dial says 5, zh: 旋钮指向 5, ko: 다이얼이 5를 가리킴}
        get: rc web -o jsonpath={.spec.replicas}
        is: 5
      - text: {en: Five pods are ready, zh: 五个 Pod 已就绪, ko: 파드 다섯 개가 준비됨}
        ready: app=web
        is: 5
      - text:
          en: The loop has made two of them
          zh: 其中两个由循环创建
          ko: 그중 두 개는 루프가 만듦
        happened: created
        atLeast: 2
    hints:
      - en: Press + on the dial twice, then **Play**.
        zh: 按两次旋钮上的 +，再按**播放**。
        ko: 다이얼의 +를 두 번 누른 뒤 **재생**을 누르세요.
    solution: |
      kubectl scale rc web --replicas=5
      sim settle
    why:
      en: "You changed one number, and the loop did the rest. Such a loop is called a [controller](#controller), and Kubernetes is dozens of them. The thermostat never changed: the room became the cluster."
      zh: 你只改了一个数字，其余都由循环完成。这样的循环叫作[控制器](#controller)，Kubernetes 就由几十个控制器组成。恒温器始终没变，只是房间变成了集群。
      ko: 숫자 하나만 바꿨고 나머지는 루프가 했습니다. 이런 루프를 [컨트롤러](#controller)라고 하며, 쿠버네티스는 컨트롤러 수십 개로 이루어집니다. 온도 조절기는 그대로이고, 방이 클러스터가 되었을 뿐입니다.
