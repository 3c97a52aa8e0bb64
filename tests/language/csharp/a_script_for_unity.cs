using UnityEngine;

public class Walker : MonoBehaviour
{
    [SerializeField] int steps;

    void Start()
    {
        var seen = new HashSet<Vector2Int> { Vector2Int.zero };
        var place = new Vector2Int(0, 0);
        place += Vector2Int.one * steps;
        seen.Add(place - place);
        Debug.Log($"{place} {seen.Count} {Mathf.Max(place.x, 1)}"); // expect: (2, 2) 1 2
    }

    void Awake() { steps = 2; }
}
