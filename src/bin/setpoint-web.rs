fn main() {
    setpoint::internal::mount();
}
