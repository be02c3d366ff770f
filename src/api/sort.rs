//! Sorting by a "comes before" test.

/// A stable merge sort. Unlike `sort_by` it accepts an order that is not transitive, as the ReplicaSet's
/// deletion order is not, and it adds far less to the page's download.
pub fn sorted<T: Clone>(items: &[T], before: &dyn Fn(&T, &T) -> bool) -> Vec<T> {
    let order = merge_sort((0..items.len()).collect(), &|left, right| before(&items[left], &items[right]));
    order.into_iter().map(|index| items[index].clone()).collect()
}

fn merge_sort(mut left: Vec<usize>, before: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    if left.len() < 2 {
        return left;
    }
    let mut merged = Vec::with_capacity(left.len());
    let mut right = merge_sort(left.split_off(left.len() / 2), before).into_iter().peekable();
    for item in merge_sort(left, before) {
        while let Some(earlier) = right.next_if(|other| before(*other, item)) {
            merged.push(earlier);
        }
        merged.push(item);
    }
    merged.extend(right);
    merged
}
