lesson: 1
id: finalizers
title: {en: Finalizers, zh: 终结器, ko: 파이널라이저}
steps:
  - panels: [cluster]
    setup: |
      kubectl run diary --image=web:v1
      kubectl patch pod diary -p '{"metadata":{"finalizers":["example.com/backup"]}}'
      sim settle
    predict:
      question:
        en: This [pod](#pod) has a [finalizer](#finalizer), `example.com/backup`. You delete the pod. What do you find an hour later?
        zh: 这个 [Pod](#pod) 带有一个[终结器](#finalizer) `example.com/backup`。你删除了它。一小时后会看到什么？
        ko: 이 [파드](#pod)에는 [파이널라이저](#finalizer) `example.com/backup`이 있습니다. 파드를 삭제합니다. 한 시간 뒤에는 어떻게 되어 있을까요?
      choices:
        - text: {en: It is gone, zh: 它已消失, ko: 사라졌습니다}
          value: ""
        - text: {en: It is still running, zh: 它仍在运行, ko: 계속 실행 중입니다}
          value: Running
        - text: {en: "It has stopped, and is still there", zh: 它已停止，但还在那里, ko: 멈췄지만 아직 남아 있습니다}
          value: Succeeded
      answer: Succeeded
      get: pod diary -o jsonpath={.status.phase}
    say:
      en: |
        Delete `diary` with its ×. Then let an hour pass.

        ```sh
        sim run 1h
        ```
      zh: |
        用 × 删除 `diary`，然后让时间过去一小时。

        ```sh
        sim run 1h
        ```
      ko: |
        × 버튼으로 `diary`를 삭제하세요. 그런 다음 한 시간을 흘려보내세요.

        ```sh
        sim run 1h
        ```
    goals:
      - text: {en: You have asked for `diary` to be deleted, zh: 已请求删除 `diary`, ko: "`diary`의 삭제를 요청함"}
        pods: ""
        is: 0
      - text: {en: An hour has passed since, zh: 此后已过去一小时, ko: 그 뒤로 한 시간이 지남}
        waited: seconds
        atLeast: 3600
    hints:
      - en: The × is in the pod's corner. Press it before you run the command.
        zh: × 在 Pod 的角上。先按它，再运行命令。
        ko: × 버튼은 파드의 모서리에 있습니다. 명령을 실행하기 전에 누르세요.
    solution: |
      kubectl delete pod diary --wait=false
      sim run 1h
    why:
      en: A deletion is a request. The [API server](#api-server) stamps the object with a `deletionTimestamp`, and keeps it for as long as it has a finalizer. The finalizer is only a word. It runs no backup, and nobody here knows it.
      zh: 删除只是一个请求。[API 服务器](#api-server)给对象打上 `deletionTimestamp`，只要它还有终结器就一直保留它。终结器只是一个词：它不会执行备份，这里也没有谁认识它。
      ko: 삭제는 요청일 뿐입니다. [API 서버](#api-server)는 오브젝트에 `deletionTimestamp`를 찍고, 파이널라이저가 남아 있는 동안 보관합니다. 파이널라이저는 단어에 불과합니다. 백업을 실행하지도 않고, 여기에는 그 단어를 아는 컨트롤러도 없습니다.

  - panels: [editor, cluster]
    setup: |
      kubectl patch pod diary --type=merge -p '{"metadata":{"finalizers":null}}'
      kubectl create namespace dns
      kubectl apply -f mysql-crd.yaml
      kubectl apply -f mysql.yaml
      sim operator load dns.rhai --for=MySQL
      sim settle
    open: dns.rhai
    follow: dns-operator
    say:
      en: |
        This [operator](#operator) keeps an entry, a ConfigMap, for each MySQL in the [namespace](#namespace) `dns`, where no [owner](#owner) can reach it. Delete `orders`, then press **Step** and watch the order of its two writes.

        ```sh
        kubectl delete mysql orders --wait=false
        ```
      zh: |
        这个 [Operator](#operator) 在[命名空间](#namespace) `dns` 中为每个 MySQL 保存一条记录（一个 ConfigMap），[属主](#owner)管不到那里。删除 `orders`，然后按**单步**，注意两次写入的顺序。

        ```sh
        kubectl delete mysql orders --wait=false
        ```
      ko: |
        이 [오퍼레이터](#operator)는 MySQL마다 [네임스페이스](#namespace) `dns`에 항목(ConfigMap)을 하나 둡니다. [소유자](#owner)의 손이 닿지 않는 곳입니다. `orders`를 삭제한 뒤 **한 단계**를 누르며 두 번의 쓰기 순서를 보세요.

        ```sh
        kubectl delete mysql orders --wait=false
        ```
    goals:
      - text: {en: The operator has deleted the entry, zh: Operator 已删除那条记录, ko: 오퍼레이터가 항목을 삭제함}
        happened: deleted
        by: dns-operator
        atLeast: 1
      - text: {en: "`orders` is gone", zh: "`orders` 已消失", ko: "`orders`가 사라짐"}
        count: mysqls
        is: 0
    hints:
      - en: "Press **Run**, then **Step** three times: Observe, Diff, Act."
        zh: 按**运行**，再按三次**单步**：观察、比较、执行。
        ko: "**실행**을 누른 뒤 **한 단계**를 세 번 누르세요. 관찰, 비교, 실행입니다."
    solution: |
      kubectl delete mysql orders --wait=false
      sim settle
    why:
      en: |
        The finalizer kept `orders` readable so that the operator could clean up. Taking it off must come last. Then a crash in between only means another try. That try may find the entry gone, which is why the script catches NotFound.

        **Go** and **Rust**, under the script, show the real thing.
      zh: |
        终结器让 `orders` 保持可读，好让 Operator 进行清理。移除终结器必须放在最后，这样中途崩溃只意味着再试一次。再试时记录可能已经不在了，因此脚本要捕获 NotFound。

        脚本下方的 **Go** 和 **Rust** 是真实的写法。
      ko: |
        오퍼레이터가 정리할 수 있도록 파이널라이저가 `orders`를 읽을 수 있게 붙잡아 두었습니다. 파이널라이저는 맨 마지막에 떼어야 합니다. 그래야 도중에 죽더라도 다시 시도하면 됩니다. 그때는 항목이 이미 없을 수 있어서 스크립트가 NotFound를 잡습니다.

        스크립트 아래의 **Go**와 **Rust**에서 실제 코드를 볼 수 있습니다.

  - panels: [controller, cluster]
    setup: |
      kubectl apply -f mysql.yaml
      sim settle
      sim controller pause dns-operator
      kubectl delete mysql orders --wait=false
      sim run 10m
    follow: dns-operator
    predict:
      question:
        en: The operator is down, and a new `orders` has been stuck in deletion for ten minutes. You take the finalizer off by hand, and later the operator comes back. What becomes of the entry in `dns`?
        zh: Operator 停机了，新的 `orders` 已在删除中卡了十分钟。你手动移除终结器，之后 Operator 恢复运行。`dns` 中的那条记录会怎样？
        ko: 오퍼레이터가 멈춰 있고, 새 `orders`는 10분째 삭제 중에 걸려 있습니다. 파이널라이저를 손으로 떼어 내고, 나중에 오퍼레이터가 돌아옵니다. `dns`의 항목은 어떻게 될까요?
      choices:
        - text: {en: The operator deletes it, zh: Operator 会删除它, ko: 오퍼레이터가 삭제합니다}
          value: 0
        - text: {en: It stays for ever, zh: 它会永远留下, ko: 영원히 남습니다}
          value: 1
      answer: 1
      count: configmaps -n dns --field-selector=metadata.name=orders
    say:
      en: |
        Force it, and bring the operator back. Then press **Step**.

        ```sh
        kubectl patch mysql orders --type=merge -p '{"metadata":{"finalizers":null}}'
        sim controller resume dns
        ```
      zh: |
        强行移除，再恢复 Operator，然后按**单步**。

        ```sh
        kubectl patch mysql orders --type=merge -p '{"metadata":{"finalizers":null}}'
        sim controller resume dns
        ```
      ko: |
        강제로 떼어 내고 오퍼레이터를 되살리세요. 그런 다음 **한 단계**를 누르세요.

        ```sh
        kubectl patch mysql orders --type=merge -p '{"metadata":{"finalizers":null}}'
        sim controller resume dns
        ```
    goals:
      - text: {en: "`orders` is gone", zh: "`orders` 已消失", ko: "`orders`가 사라짐"}
        count: mysqls
        is: 0
      - text: {en: The operator has run again, zh: Operator 又运行了一次, ko: 오퍼레이터가 다시 실행됨}
        happened: reconciled
        by: dns-operator
        atLeast: 1
    hints:
      - en: One press of **Run** gives both commands, in that order.
        zh: 按一次**运行**就会依次执行这两条命令。
        ko: "**실행**을 한 번 누르면 두 명령이 차례로 실행됩니다."
    solution: |
      kubectl patch mysql orders --type=merge -p '{"metadata":{"finalizers":null}}'
      sim controller resume dns
      sim settle
    why:
      en: With its last finalizer off, `orders` went at once. The operator woke, found no MySQL, and returned. Had the entry been a rented disk, you would still be paying for it. When a deletion hangs, mend the [controller](#controller) that the finalizer names.
      zh: 最后一个终结器一移除，`orders` 立刻就消失了。Operator 醒来后找不到 MySQL，便直接返回。如果那条记录是一块租来的磁盘，你还得继续为它付费。删除卡住时，应该去修复终结器所指的那个[控制器](#controller)。
      ko: 마지막 파이널라이저가 떨어지자 `orders`는 곧바로 사라졌습니다. 깨어난 오퍼레이터는 MySQL을 찾지 못하고 그냥 돌아갔습니다. 그 항목이 빌린 디스크였다면 요금이 계속 나갔을 것입니다. 삭제가 멈추면 파이널라이저가 가리키는 [컨트롤러](#controller)를 고치세요.

files:
  dns.rhai: |
    fn reconcile(req) {
      let db = get("MySQL", req.name);
      if db == () { return; }
      let hold = "example.com/dns";

      if db.metadata.deletionTimestamp != () {
        // Clean up, then let go.
        try { delete(entry(db)); } catch (e) {
          if e.reason != "NotFound" { throw e; }
        }
        if db.remove_finalizer(hold) { update(db); }
        return;
      }

      // Hold on, then create.
      if db.add_finalizer(hold) { update(db); }
      create_or_update(entry(db), |it| {
        it.data = #{host: req.name};
        it
      });
    }

    fn entry(db) {
      let it = #{apiVersion: "v1", kind: "ConfigMap"};
      it.metadata = #{name: db.metadata.name};
      it.metadata.namespace = "dns";
      it
    }
  dns.go: |
    // dns.rhai, with controller-runtime.
    // The imports and the MySQL type are left out.
    package controller

    const hold = "example.com/dns"

    func (r *DNSReconciler) Reconcile(
      ctx context.Context, req ctrl.Request,
    ) (ctrl.Result, error) {
      var db examplev1.MySQL
      err := r.Get(ctx, req.NamespacedName, &db)
      if err != nil {
        return ctrl.Result{}, client.IgnoreNotFound(err)
      }
      entry := &corev1.ConfigMap{}
      entry.Name, entry.Namespace = req.Name, "dns"

      if !db.DeletionTimestamp.IsZero() {
        // Clean up, then let go.
        err = client.IgnoreNotFound(r.Delete(ctx, entry))
        if err == nil && controllerutil.RemoveFinalizer(&db, hold) {
          err = r.Update(ctx, &db)
        }
        return ctrl.Result{}, err
      }

      // Hold on, then create.
      if controllerutil.AddFinalizer(&db, hold) {
        if err := r.Update(ctx, &db); err != nil {
          return ctrl.Result{}, err
        }
      }
      _, err = ctrl.CreateOrUpdate(ctx, r.Client, entry, func() error {
        entry.Data = map[string]string{"host": req.Name}
        return nil
      })
      return ctrl.Result{}, err
    }

    func (r *DNSReconciler) SetupWithManager(mgr ctrl.Manager) error {
      return ctrl.NewControllerManagedBy(mgr).
        For(&examplev1.MySQL{}).
        Complete(r)
    }
  dns.rs: |
    // dns.rhai, with kube-rs.
    use std::{sync::Arc, time::Duration};

    use futures::StreamExt;
    use k8s_openapi::api::core::v1::ConfigMap;
    use kube::api::{Patch, PatchParams};
    use kube::runtime::finalizer::{self, Event, finalizer};
    use kube::runtime::{Controller, controller::Action};
    use kube::{Api, Client, CustomResource, Error, ResourceExt};

    async fn reconcile(
      db: Arc<MySQL>,
      client: Arc<Client>,
    ) -> Result<Action, finalizer::Error<Error>> {
      let namespace = db.namespace().unwrap_or_default();
      let dbs =
        Api::<MySQL>::namespaced((*client).clone(), &namespace);
      let dns =
        Api::<ConfigMap>::namespaced((*client).clone(), "dns");
      // It adds the finalizer before Apply, and
      // takes it off once Cleanup has gone well.
      finalizer(&dbs, "example.com/dns", db, |event| async {
        match event {
          Event::Apply(db) => publish(&db, &dns).await?,
          Event::Cleanup(db) => withdraw(&db, &dns).await?,
        }
        Ok(Action::await_change())
      })
      .await
    }

    async fn publish(
      db: &MySQL,
      dns: &Api<ConfigMap>,
    ) -> kube::Result<()> {
      let mut entry = ConfigMap::default();
      entry.metadata.name = Some(db.name_any());
      entry.data = Some([("host".into(), db.name_any())].into());
      // Server-side apply creates or updates.
      let params = PatchParams::apply("dns-operator");
      dns
        .patch(&db.name_any(), &params, &Patch::Apply(entry))
        .await?;
      Ok(())
    }

    async fn withdraw(
      db: &MySQL,
      dns: &Api<ConfigMap>,
    ) -> kube::Result<()> {
      match dns.delete(&db.name_any(), &Default::default()).await {
        Err(Error::Api(e)) if e.reason == "NotFound" => Ok(()),
        other => other.map(drop),
      }
    }

    #[tokio::main]
    async fn main() -> kube::Result<()> {
      let client = Client::try_default().await?;
      let retry =
        |_, _: &_, _| Action::requeue(Duration::from_secs(5));
      Controller::new(
        Api::<MySQL>::all(client.clone()),
        Default::default(),
      )
      .run(reconcile, retry, Arc::new(client))
      .for_each(|_| async {})
      .await;
      Ok(())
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
