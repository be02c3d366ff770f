lesson: 1
id: write-the-controller
title:
  en: Write the controller
  zh: 编写控制器
  ko: 컨트롤러 작성하기
steps:
  - panels: [editor, cluster]
    setup: |
      kubectl apply -f mysql-crd.yaml
      kubectl apply -f mysql.yaml
      sim operator load db.rhai --for=MySQL --owns=Pod
      sim settle
    open: db.rhai
    follow: db-operator
    say:
      en: |
        This script is a [controller](#controller) for MySQL. It observes and diffs, but does not act yet. Add
        the line that creates each missing [pod](#pod), using `create(…)` and `new_pod(db, name)`. Press
        **Apply**, then **Play**.
      zh: 这个脚本是 MySQL 的[控制器](#controller)。它会观察和比较，但还不会执行。用 `create(…)` 和 `new_pod(db, name)` 补上一行，创建每个缺少的 [Pod](#pod)。按**应用**，再按**播放**。
      ko: 이 스크립트는 MySQL용 [컨트롤러](#controller)입니다. 관찰하고 비교하지만 아직 실행하지는 않습니다. `create(…)`와 `new_pod(db, name)`으로 빠진 [파드](#pod)를 만드는 줄을 추가하세요. **적용**을 누르고 **재생**을 누르세요.
    goals:
      - text: {en: Three `orders` pods are Ready, zh: 三个 `orders` Pod 已就绪, ko: "`orders` 파드 세 개가 준비됨"}
        ready: mysql=orders
        is: 3
    hints:
      - en: "`new_pod` only builds a description. `create` sends it to the API server."
        zh: "`new_pod` 只是构造一份描述，`create` 才会把它发给 API 服务器。"
        ko: "`new_pod`는 명세를 만들 뿐입니다. 그것을 API 서버로 보내는 것은 `create`입니다."
      - en: Replace the comment with `create(new_pod(db, name));`
        zh: 把那行注释换成 `create(new_pod(db, name));`
        ko: 주석을 `create(new_pod(db, name));`으로 바꾸세요.
    solution: |
      sed -i 's|// Your line goes here.|create(new_pod(db, name));|' db.rhai
      sim operator load db.rhai
      sim settle
    why:
      en: |
        A [CRD](#crd) plus a controller: that is an [operator](#operator). `reconcile` is given a name,
        never what changed. So the same lines handle a new MySQL, a scale-up and a lost pod.
      zh: "[CRD](#crd) 加上控制器：这就是一个 [Operator](#operator)。`reconcile` 得到的只是一个名字，从不知道发生了什么变化。所以同样几行代码就能处理新建 MySQL、扩容和丢失 Pod。"
      ko: "[CRD](#crd)에 컨트롤러를 더한 것이 [오퍼레이터](#operator)입니다. `reconcile`은 이름만 받을 뿐 무엇이 바뀌었는지는 받지 않습니다. 그래서 같은 코드가 새 MySQL도, 스케일 업도, 사라진 파드도 처리합니다."

  - panels: [controller, cluster]
    setup: |
      kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":2}}'
      sim settle
    follow: db-operator
    predict:
      question:
        en: |
          The operator creates whichever pods are missing, and runs 3. You lower `replicas` from 2 to 1,
          which calls for 2 pods. How many are there in the end?
        zh: 这个 Operator 会创建所有缺少的 Pod，目前运行着 3 个。你把 `replicas` 从 2 降到 1，也就是只需要 2 个 Pod。最终有几个？
        ko: 이 오퍼레이터는 빠진 파드를 만들며, 지금 3개를 실행합니다. `replicas`를 2에서 1로 낮추면 파드는 2개만 필요합니다. 결국 몇 개가 될까요?
      choices: [1, 2, 3]
      answer: 3
      pods: mysql=orders
    say:
      en: |
        Lower it, and press **Step** to follow the script through one [reconcile](#reconcile).

        ```sh
        kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":1}}'
        ```
      zh: |
        把它调低，然后按**单步**，跟着脚本走完一次[调谐](#reconcile)。

        ```sh
        kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":1}}'
        ```
      ko: |
        값을 낮추고 **한 단계**를 눌러 스크립트의 [조정](#reconcile) 한 번을 따라가세요.

        ```sh
        kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":1}}'
        ```
    goals:
      - text: {en: "`spec.replicas` is 1", zh: "`spec.replicas` 为 1", ko: "`spec.replicas`가 1임"}
        get: mysql orders -o jsonpath={.spec.replicas}
        is: 1
      - text: {en: The script has run once more, zh: 脚本又运行了一次, ko: 스크립트가 한 번 더 실행됨}
        happened: reconciled
        by: db-operator
        atLeast: 1
      - text: {en: There are exactly three pods, zh: 恰好有三个 Pod, ko: 파드가 정확히 세 개임}
        pods: mysql=orders
        is: 3
    hints:
      - en: "One reconcile takes three presses: **Observe**, **Diff**, **Act**. Click one of them on the loop to read the whole pass."
        zh: 一次调谐要按三下：**观察**、**比较**、**执行**。在循环上点击其中任意一个，可以查看完整的一轮。
        ko: 조정 한 번에 세 번 누릅니다. **관찰**, **비교**, **실행**입니다. 루프에서 그중 하나를 클릭하면 한 바퀴 전체를 읽을 수 있습니다.
    solution: |
      kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":1}}'
      sim settle
    why:
      en: |
        Still 3. The script ran, found nothing missing, and stopped. Kubernetes has no idea what `replicas`
        means on your kind. A difference that the code does not look for is never corrected.
      zh: 仍然是 3 个。脚本运行了，发现什么都不缺，就结束了。Kubernetes 并不知道 `replicas` 在你的类别里是什么意思。代码不去检查的偏差，永远不会被纠正。
      ko: 여전히 3개입니다. 스크립트는 실행되었고, 빠진 것이 없어서 끝났습니다. 쿠버네티스는 여러분의 종류에서 `replicas`가 무슨 뜻인지 모릅니다. 코드가 찾지 않는 차이는 결코 바로잡히지 않습니다.

  - panels: [editor, cluster]
    setup: |
      kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":1}}'
      sim settle
    open: db.rhai
    follow: db-operator
    say:
      en: |
        Write the other half. Under `// Act`, call `delete(pod)` for each of `pods` whose name is not in
        `want`. Press **Apply**, then **Play**.
      zh: 写出另一半。在 `// Act` 下面，对 `pods` 中名字不在 `want` 里的每个 Pod 调用 `delete(pod)`。按**应用**，再按**播放**。
      ko: 나머지 절반을 작성하세요. `// Act` 아래에서, `pods` 중 이름이 `want`에 없는 파드마다 `delete(pod)`를 호출하세요. **적용**을 누르고 **재생**을 누르세요.
    goals:
      - text: {en: The script has deleted a pod, zh: 脚本已删除一个 Pod, ko: 스크립트가 파드 하나를 삭제함}
        happened: deleted
        by: db-operator
        atLeast: 1
      - text:
          en: Only `orders-0` and `orders-1` are left
          zh: 只剩下 `orders-0` 和 `orders-1`
          ko: "`orders-0`과 `orders-1`만 남음"
        get: pods -l mysql=orders -o jsonpath={.items[*].metadata.name}
        is: orders-0 orders-1
      - text:
          en: "`orders-0` and `orders-1` keep running all along"
          zh: "`orders-0` 和 `orders-1` 始终在运行"
          ko: "`orders-0`과 `orders-1`은 계속 실행됨"
        get: pod orders-0 orders-1 -o jsonpath={.items[*].status.phase}{.items[*].metadata.deletionGracePeriodSeconds}
        is: Running Running
        holds: always
    hints:
      - en: Loop with `for pod in pods { … }`, and test `pod.metadata.name !in want`.
        zh: 用 `for pod in pods { … }` 循环，用 `pod.metadata.name !in want` 判断。
        ko: "`for pod in pods { … }`로 반복하고 `pod.metadata.name !in want`로 검사하세요."
      - en: |
          Add this:

          ```
          for pod in pods {
            if pod.metadata.name !in want {
              delete(pod);
            }
          }
          ```
        zh: |
          加入这段代码：

          ```
          for pod in pods {
            if pod.metadata.name !in want {
              delete(pod);
            }
          }
          ```
        ko: |
          다음을 추가하세요.

          ```
          for pod in pods {
            if pod.metadata.name !in want {
              delete(pod);
            }
          }
          ```
    solution: |
      sed -i 's/for name in missing {/for pod in pods {
          if pod.metadata.name !in want {
            delete(pod);
          }
        }
        for name in missing {/' db.rhai
      sim operator load db.rhai
      sim settle
    why:
      en: |
        You did not have to change `replicas` again. The new code started, looked at the cluster as it is, and
        fixed what the old code had left behind. **Go** and **Rust**, under the script, show it for a real cluster.
      zh: 你不必再修改一次 `replicas`。新代码启动后，查看集群当前的样子，就把旧代码遗留的问题修好了。脚本下方的 **Go** 和 **Rust** 是它在真实集群中的写法。
      ko: "`replicas`를 다시 바꿀 필요가 없었습니다. 새 코드가 시작해 지금의 클러스터를 보고, 옛 코드가 남긴 것을 바로잡았습니다. 스크립트 아래의 **Go**와 **Rust**는 실제 클러스터용 코드입니다."

  - setup: |
      sim operator remove db
      kubectl delete mysql --all
      sim settle
      kubectl apply -f mysql.yaml
      kubectl patch mysql orders --type=merge -p '{"spec":{"replicas":2}}'
      sim operator load mysql.rhai --for=MySQL --owns=Pod
      sim settle
    open: mysql.rhai
    follow: mysql-operator
    predict:
      question:
        en: |
          A fuller operator promotes a [Ready](#ready) replica whenever the primary is not Ready. You delete
          the primary, `orders-0`, and it is recreated. Which pod is the primary in the end?
        zh: 一个更完整的 Operator 会在主库未[就绪](#ready)时，提升一个就绪的副本。你删除了主库 `orders-0`，它随后被重新创建。最终哪个 Pod 是主库？
        ko: 더 완전한 오퍼레이터는 프라이머리가 [준비](#ready) 상태가 아니면 준비된 레플리카를 승격합니다. 프라이머리인 `orders-0`을 삭제하면 다시 만들어집니다. 결국 어느 파드가 프라이머리일까요?
      choices:
        - text: "`orders-0`"
          value: orders-0
        - text: "`orders-1`"
          value: orders-1
        - text: {en: Both, zh: 两个都是, ko: 둘 다}
          value: orders-0 orders-1
      answer: orders-1
      get: pods -l role=primary -o jsonpath={.items[*].metadata.name}
    say:
      en: |
        `mysql.rhai` now runs in place of `db.rhai`. Read its `// Failover` part. Then delete `orders-0`
        with its × and press **Play**.
      zh: 现在运行的是 `mysql.rhai`，而不是 `db.rhai`。读一读其中的 `// Failover` 部分。然后点 × 删除 `orders-0`，按**播放**。
      ko: 이제 `db.rhai` 대신 `mysql.rhai`가 실행됩니다. `// Failover` 부분을 읽어 보세요. 그런 다음 ×로 `orders-0`을 삭제하고 **재생**을 누르세요.
    goals:
      - text:
          en: "`orders-0` has `role=replica`"
          zh: "`orders-0` 带有 `role=replica`"
          ko: "`orders-0`에 `role=replica`가 있음"
        get: pod orders-0 -o jsonpath={.metadata.labels.role}
        is: replica
      - text: {en: Three `orders` pods are Ready, zh: 三个 `orders` Pod 已就绪, ko: "`orders` 파드 세 개가 준비됨"}
        ready: mysql=orders
        is: 3
    hints:
      - en: |
          Or by command:

          ```sh
          kubectl delete pod orders-0 --wait=false
          ```
        zh: |
          也可以用命令：

          ```sh
          kubectl delete pod orders-0 --wait=false
          ```
        ko: |
          명령으로도 할 수 있습니다.

          ```sh
          kubectl delete pod orders-0 --wait=false
          ```
    solution: |
      kubectl delete pod orders-0 --wait=false
      sim settle
    why:
      en: |
        `orders-1` was promoted, and `orders-0` came back as a replica. A StatefulSet would restore the pod
        but knows nothing of primaries. That is what operators are for: what a database administrator knows,
        written as a loop.
      zh: "`orders-1` 被提升为主库，`orders-0` 则以副本的身份回来。StatefulSet 能恢复 Pod，却不懂什么是主库。这正是 Operator 的用处：把数据库管理员的知识写成一个循环。"
      ko: "`orders-1`이 승격되었고 `orders-0`은 레플리카로 돌아왔습니다. StatefulSet도 파드는 복구하지만 프라이머리가 무엇인지는 모릅니다. 오퍼레이터는 바로 이를 위한 것입니다. 데이터베이스 관리자의 지식을 루프로 적은 것입니다."

files:
  db.rhai: |
    fn reconcile(req) {
      // Observe
      let db = get("MySQL", req.name);
      if db == () { return; }  // deleted
      let pods = list("Pod", #{mysql: req.name});

      // Diff: one primary, plus the replicas
      let want = [];
      for n in 0..=db.spec.replicas {
        want.push(`${req.name}-${n}`);
      }
      let have = pods.map(|p| p.metadata.name);
      let missing = want.filter(|n| n !in have);

      // Act
      for name in missing {
        // Your line goes here.
      }
    }

    fn new_pod(db, name) {
      let pod = #{apiVersion: "v1", kind: "Pod"};
      pod.metadata = #{
        name: name,
        namespace: db.metadata.namespace,
        labels: #{mysql: db.metadata.name},
      };
      pod.spec = #{containers: [
        #{name: "mysql", image: "mysql:8.4"}
      ]};
      pod.set_controller_reference(db);
      pod
    }
  db.go: |
    // The finished db.rhai, with controller-runtime.
    // The imports and the MySQL type are left out.
    package controller

    func (r *MySQLReconciler) Reconcile(
      ctx context.Context, req ctrl.Request,
    ) (ctrl.Result, error) {
      // Observe
      var db examplev1.MySQL
      err := r.Get(ctx, req.NamespacedName, &db)
      if err != nil {
        return ctrl.Result{}, client.IgnoreNotFound(err)
      }
      var pods corev1.PodList
      err = r.List(ctx, &pods,
        client.InNamespace(req.Namespace),
        client.MatchingLabels{"mysql": req.Name})
      if err != nil {
        return ctrl.Result{}, err
      }

      // Diff: one primary, plus the replicas
      want, have := sets.New[string](), sets.New[string]()
      for n := range db.Spec.Replicas + 1 {
        want.Insert(fmt.Sprintf("%s-%d", req.Name, n))
      }
      for _, pod := range pods.Items {
        have.Insert(pod.Name)
      }

      // Act
      for _, pod := range pods.Items {
        if !want.Has(pod.Name) {
          if err := r.Delete(ctx, &pod); err != nil {
            return ctrl.Result{}, err
          }
        }
      }
      for name := range want.Difference(have) {
        if err := r.createPod(ctx, &db, name); err != nil {
          return ctrl.Result{}, err
        }
      }
      return ctrl.Result{}, nil
    }

    func (r *MySQLReconciler) createPod(
      ctx context.Context, db *examplev1.MySQL, name string,
    ) error {
      pod := &corev1.Pod{}
      pod.Name, pod.Namespace = name, db.Namespace
      pod.Labels = map[string]string{"mysql": db.Name}
      pod.Spec.Containers = []corev1.Container{
        {Name: "mysql", Image: "mysql:8.4"},
      }
      err := ctrl.SetControllerReference(db, pod, r.Scheme)
      if err != nil {
        return err
      }
      return r.Create(ctx, pod)
    }

    func (r *MySQLReconciler) SetupWithManager(mgr ctrl.Manager) error {
      return ctrl.NewControllerManagedBy(mgr).
        For(&examplev1.MySQL{}).
        Owns(&corev1.Pod{}).
        Complete(r)
    }
  db.rs: |
    // The finished db.rhai, with kube-rs.
    use std::{sync::Arc, time::Duration};

    use futures::StreamExt;
    use k8s_openapi::api::core::v1::*;
    use kube::api::{ListParams, ObjectMeta};
    use kube::runtime::{Controller, controller::Action};
    use kube::{
      Api, Client, CustomResource, Resource, ResourceExt,
    };

    // kube-rs fetches the object for you, and
    // does not call this for one that is gone.
    async fn reconcile(
      db: Arc<MySQL>,
      client: Arc<Client>,
    ) -> kube::Result<Action> {
      // Observe
      let namespace = db.namespace().unwrap_or_default();
      let api =
        Api::<Pod>::namespaced((*client).clone(), &namespace);
      let selector = format!("mysql={}", db.name_any());
      let pods =
        api.list(&ListParams::default().labels(&selector)).await?;

      // Diff: one primary, plus the replicas
      let want: Vec<String> = (0..=db.spec.replicas)
        .map(|n| format!("{}-{n}", db.name_any()))
        .collect();
      let have: Vec<String> =
        pods.iter().map(Pod::name_any).collect();

      // Act
      for name in have.iter().filter(|n| !want.contains(n)) {
        api.delete(name, &Default::default()).await?;
      }
      for name in want.iter().filter(|n| !have.contains(n)) {
        api
          .create(&Default::default(), &new_pod(&db, name))
          .await?;
      }
      Ok(Action::await_change())
    }

    fn new_pod(db: &MySQL, name: &str) -> Pod {
      let main = Container {
        name: "mysql".into(),
        image: Some("mysql:8.4".into()),
        ..Container::default()
      };
      Pod {
        metadata: ObjectMeta {
          name: Some(name.into()),
          labels: Some([("mysql".into(), db.name_any())].into()),
          owner_references: db
            .controller_owner_ref(&())
            .map(|it| vec![it]),
          ..ObjectMeta::default()
        },
        spec: Some(PodSpec {
          containers: vec![main],
          ..PodSpec::default()
        }),
        status: None,
      }
    }

    #[derive(CustomResource, Clone, Debug)]
    #[derive(
      serde::Serialize,
      serde::Deserialize,
      schemars::JsonSchema
    )]
    #[kube(group = "example.com", version = "v1", namespaced)]
    #[kube(kind = "MySQL", plural = "mysqls")]
    struct MySQLSpec {
      replicas: u32,
    }

    #[tokio::main]
    async fn main() -> kube::Result<()> {
      let client = Client::try_default().await?;
      // There is no back-off unless you write one.
      let retry =
        |_, _: &_, _| Action::requeue(Duration::from_secs(5));
      Controller::new(
        Api::<MySQL>::all(client.clone()),
        Default::default(),
      )
      .owns(Api::<Pod>::all(client.clone()), Default::default())
      .run(reconcile, retry, Arc::new(client))
      .for_each(|_| async {})
      .await;
      Ok(())
    }
